"""Where both peers may agree against dynaloop, and what is known of AWS sides with it."""

from typing import NamedTuple


class Rule(NamedTuple):
    pattern: str  # Searched for in the line that would be reported.
    reason: str


# The pairs that dynalite's test/scan.js and test/updateItem.js show AWS refusing.
REFUSED_OPERANDS = {
    "attribute_type": "N|B|BOOL|NULL|L|M|SS|NS|BS",
    "begins_with": "N|BOOL|NULL|L|M|SS|NS|BS",
    "size": "N|BOOL|NULL",
    "list_append": "S|N|B|BOOL|NULL|M|SS|NS|BS",
    "[+-]": "S|B|BOOL|NULL|L|M|SS|NS|BS",
    "ADD": "STRING|BINARY|BOOLEAN|NULL|LIST|MAP",
    "DELETE": "STRING|NUMBER|BINARY|BOOLEAN|NULL|LIST|MAP",
}

CLOSED_RANGE = r'(?!.*"IndexName").*(sk ([<>]?=|BETWEEN)|:v\d+ [<>]?= sk|begins_with\(sk)'

SETTLED = [
    Rule(
        r"dynaloop Validation.*Global secondary index global does not project",
        "a GSI refuses a projection of what it lacks (AWS's reply in localstack issue 478)",
    ),
    Rule(
        r"dynaloop Validation.*does not project one or more filter attributes",
        "Query refuses a filter on what its index lacks (dynamodb-toolbox issue 1195)",
    ),
    Rule(
        r"dynaloop Validation.*operator or function: (<|<=|>|>=|BETWEEN), operand type",
        "only S, N and B can be ordered (Parity Suite, for key conditions and PartiQL)",
    ),
    Rule(
        r"dynaloop Validation.*(is not valid for \w+ AttributeValue type|The BETWEEN condition"
        r"|must be of same type)",
        "a legacy operator checks its arguments (dynalite's tests)",
    ),
    Rule(
        r"dynaloop Validation[^|]*is part of the key \| peers ConditionalCheckFailed",
        "a key's update is refused before a condition (inferred, in tests/cases/items/keys.case)",
    ),
    Rule(
        r"dynaloop Validation.*(must be distinct|paths overlap|The BETWEEN operator"
        r"|may not be empty|Invalid attribute type name)",
        "bad operands and values are refused before any table is read (dynalite's tests)",
    ),
    *(
        Rule(
            rf"dynaloop Validation[^|]*(operator|function): {name}, operand type: ({types})\b",
            "an operand of this type is refused before any table is read (dynalite's tests)",
        )
        for name, types in REFUSED_OPERANDS.items()
    ),
    Rule(
        r'dynaloop success \{"Attributes": null.* \| sent .*"AttributeUpdates".*"DELETE"',
        "a legacy DELETE creates no item (API Reference, AttributeValueUpdate)",
    ),
    Rule(
        r'dynaloop success \{("Attributes": null, )?"stored".* \| sent '
        r'.*"UpdateExpression": "(?![^"]*(SET|ADD) )',
        "an update that only takes away creates no item (tests/cases/items/update_returns.case)",
    ),
    Rule(
        r'dynaloop (success \{"Count"|ConditionalCheckFailed).* \| sent .*"NOT_CONTAINS"',
        "NOT_CONTAINS fails on a missing attribute (tests/cases/legacy/conditions.case)",
    ),
    Rule(
        r'^Query: dynaloop success \{"LastEvaluatedKey": null\}' + CLOSED_RANGE,
        "a page that ends on a table's closed bound has no cursor (tests/cases/query/cursors.case)",
    ),
    Rule(
        r"^Query: dynaloop Validation[^|]*(range key predicate|exclusive start key is invalid)"
        + CLOSED_RANGE
        + r'.*"ExclusiveStartKey": .*"sk": (?P<bound>\{[^}]*\}).*":v\d+": (?P=bound)',
        "a cursor on a table's closed bound is refused (tests/cases/query/cursors.case)",
    ),
    Rule(
        r'^Query: dynaloop success.*"IndexName": "local".*"(ProjectionExpression|Select)"',
        "an LSI fetches what it lacks from the table, at a price (Developer Guide)",
    ),
    Rule(
        r'dynaloop success \{"Attributes.* \| sent .*l\[\d\].*"ReturnValues": "UPDATED_',
        "only the list elements named are returned (Parity Suite, for PartiQL's MODIFIED)",
    ),
]
