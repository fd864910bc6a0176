// The wording of PartiQL's errors. A position is "line:column:length".

#pragma once

#include "emulator/wording/values.h"

namespace dynaloop::emulator::wording {

// Syntax: each reason goes into kNotWellFormed.
inline constexpr Text kNotWellFormed = "Statement wasn't well formed, can't be processed: $0";
inline constexpr Text kLeftoverToken = "Unexpected token after expression";
inline constexpr Text kUnexpectedTerm = "Unexpected term";
inline constexpr Text kUnexpectedKeyword = "Unexpected keyword";
inline constexpr Text kUnexpectedOperator = "Unexpected operator";
inline constexpr Text kNoRightSide = "Missing right-hand side expression of infix operator";
inline constexpr Text kBadDotComponent = "Invalid path dot component";
inline constexpr Text kOnlyAtTopLevel = "Keyword $0 only expected at the top level in the query";
inline constexpr Text kStatementTooDeep = "Expressions are nested more than $0 levels deep";
inline constexpr Text kExpectedTypeName = "Expected type name";
inline constexpr Text kExpectedSimplePath = "Expected identifier for simple path";
inline constexpr Text kExpectedManipulation = "Expected data manipulation";
inline constexpr Text kExpectedAlias = "Expected identifier for $0-alias";
inline constexpr Text kExpectedKeyword = "Expected $0 keyword";
inline constexpr Text kExpectedUpperBound = "Expected expression after AND";
inline constexpr Text kExpectedFrom = "Expected FROM after SELECT list";
inline constexpr Text kExpectedAssignment = "Expected '='";
inline constexpr Text kExpectedColon = "Expected COLON";
inline constexpr Text kExpectedStar = "Expected STAR";
inline constexpr Text kExpectedRightParen = "Expected RIGHT_PAREN";
inline constexpr Text kExpectedRightBracket = "Expected RIGHT_BRACKET";
inline constexpr Text kExpectedRightCurly = "Expected RIGHT_CURLY";
inline constexpr Text kExpectedBagEnd = "Expected RIGHT_DOUBLE_ANGLE_BRACKET";
inline constexpr Text kExpectedReturning =
    "Expected ( MODIFIED | ALL ) ( NEW | OLD ) in each returning element.";

// The form of a statement.
inline constexpr Text kUnsupportedOperation = "Unsupported operation: $0";
inline constexpr Text kUnsupportedClause = "Unsupported clause: $0 at $1";
inline constexpr Text kInsertOfMany =
    "Unsupported operation: Inserting multiple items in a single statement is not supported, use "
    "\"INSERT INTO tableName VALUE item\" instead";
inline constexpr Text kInsertOfNoTuple =
    "Unsupported operation: The value to insert must be a tuple at $0";
inline constexpr Text kAliasing = "Aliasing is not supported";
inline constexpr Text kUnexpectedSource = "Unexpected from source";
inline constexpr Text kSourceTooLong = "A path may contain at most 2 components in the FROM clause";
inline constexpr Text kInsertIntoIndex =
    "FROM clause may only contain a single table name in data manipulation statements at $0";
inline constexpr Text kWriteToIndex = "This operation is not supported on an index";
inline constexpr Text kBadSourceName =
    "Table name should be within the length [3, 255] and only contain 'a-z', 'A-Z', '0-9', '-', "
    "'_', '.'.";
inline constexpr Text kParametersTooLarge = "The parameters of a statement may be 2 MB at most";
inline constexpr Text kParameterCount =
    "Number of parameters in request and statement don't match.";
inline constexpr Text kSelectedTwice = "Duplicate identifiers in select clause: $0";
inline constexpr Text kBadDeleteReturning =
    "Invalid returning clause: RETURNING $0 $1 *. Only RETURNING ALL OLD * is allowed in DELETE "
    "statements.";

// Paths and literals.
inline constexpr Text kEmptyPathComponent = "Path component cannot be an empty string";
inline constexpr Text kUnexpectedPathComponent = "Unexpected path component at $0";
inline constexpr Text kSubscriptOutOfRange =
    "List index is not within the allowable range; index: [$0] at $1";
inline constexpr Text kFaultUnder = "$0 under $1";
inline constexpr Text kLiteralTooDeep = "Nesting Levels have exceeded supported limits under $0";
inline constexpr Text kNegativeZero = "Negative zero decimal is not supported under key $0 at $1";
inline constexpr Text kIonLiteral = "Ion Literals are not supported: $0 under key $1 at $2";
inline constexpr Text kUnsupportedDataType = "Unsupported data type: $0 under key $1 at $2";
inline constexpr Text kTupleKeyTwice = "Duplicate key $0 in tuple under key $1 at $2";
inline constexpr Text kEmptyBag = "Empty bags are not supported";
inline constexpr Text kBadBagMember =
    "Unsupported data type in Bag. DynamoDB only supports either numbers or strings in bags at $0";

// Conditions and assignments.
inline constexpr Text kWhereIsNoCondition =
    "WHERE clause must contain an expression that resolves to a boolean";
inline constexpr Text kBadAndOrArgument = "The arguments to AND/OR must be Expressions";
inline constexpr Text kBadNotArgument = "The argument to NOT must be a Type or Expression";
inline constexpr Text kBadInArguments =
    "IN operator must have a left hand argument of type Variable Reference and right hand argument "
    "of type Seq with at least one member";
inline constexpr Text kBadIsArgument =
    "The left hand side argument to IS must be a Variable Reference, Literal, or Path";
inline constexpr Text kBadIsType =
    "Unsupported data type for IS operator: $0. Supported data types are [MISSING, NULL, BOOLEAN, "
    "BLOB, STRING, NUMERIC, STRUCT, TUPLE, LIST] at $1";
inline constexpr Text kMissingWithoutIs = "MISSING must be compared using IS operator";
inline constexpr Text kBadConditionOperator =
    "Unsupported operator in Condition Expression. Operator: $0";
inline constexpr Text kBadUpdateOperator =
    "Unsupported operator in Update Expression. Operator: $0";
inline constexpr Text kIsInUpdate = "IS operator is not supported in update expressions";
inline constexpr Text kUnsupportedToken = "Unsupported token in expression: $0 at $1";
inline constexpr Text kUnrecognizedFunction = "Unrecognized function: $0 at $1";
inline constexpr Text kSetFunctionArity = "$0 must have exactly two arguments at $1";
inline constexpr Text kSetFunctionTarget =
    "The first argument to $0 must equal the assignment value at $1";
inline constexpr Text kSetFunctionOperand =
    "The second argument to $0 must be a value with type SET at $1";

// Keys.
inline constexpr Text kWhereLacksKey =
    "Where clause does not contain a mandatory equality on all key attributes";
inline constexpr Text kTwoValuesForKey =
    "Multiple conditions on same key $0. Only single item Update/Insert/Delete are supported";
inline constexpr Text kInsertLacksKey = "Key attribute should be present in the item: Key $0";
inline constexpr Text kKeyOfOtherType =
    "Key attribute's data type should match its data type in table's schema: Key $0";
inline constexpr Text kKeyOfNoKeyType =
    "Key value must be of type S, N, or B. Key name: $0, Key type: $1";
inline constexpr Text kPathIntoKey =
    "Key attributes must be scalars; list random access '[]' and map lookup '.' are not allowed: "
    "Key $0";
inline constexpr Text kConditionIntoKey =
    "Key attributes must be scalars; list random access '[]' and map lookup '.' are not allowed: "
    "Key: $0";
inline constexpr Text kDuplicateItem = "Duplicate primary key exists in table";

// Reads.
inline constexpr Text kNoSuchSourceIndex = "The table does not have the specified index";
inline constexpr Text kSelectFromVectorIndex = "Scan operation not supported on this index type";
inline constexpr Text kSelectFromTupleKeys =
    "PartiQL statements cannot be executed on tables with multi-attribute HASH keys or "
    "multi-attribute RANGE keys.";
inline constexpr Text kStrongSelectFromGlobalIndex =
    "Strongly consistent read is not supported on Global Secondary Indexes";
inline constexpr Text kOverlappingBranches =
    "Overlapping conditions with range keys are not supported in where clause";
inline constexpr Text kTooManyBranches = "Too many decomposed read operations for a given query.";
inline constexpr Text kOrderWithoutWhere =
    "Must have WHERE clause in the statement when using ORDER BY clause.";
inline constexpr Text kOrderOfScan =
    "Must have at least one non-optional hash key condition in WHERE clause when using ORDER BY "
    "clause.";
inline constexpr Text kOrderByNonKey =
    "Variable reference $0 in ORDER BY clause must be part of the primary key";
inline constexpr Text kOrderWithoutPartitionKey =
    "Must have hash key in ORDER BY clause when more than one hash key condition specified in "
    "WHERE clause.";
inline constexpr Text kInvalidNextToken = "Invalid NextToken";
inline constexpr Text kForeignNextToken = "NextToken does not match request";

// Batches and transactions.
inline constexpr Text kSelectLacksKey =
    "Select statements within $0 must specify the primary key in the where clause.";
inline constexpr Text kMixedBatch =
    "Read and write requests together in the same batch is not supported.";
inline constexpr Text kInTransactStatement = "Validation failed in TransactStatements[$1]: $0";
inline constexpr Text kMixedTransaction =
    "ExecuteTransaction API does not support both read and write operations in the same request.";
inline constexpr Text kReturningInTransaction =
    "RETURNING clause is not supported in ExecuteTransaction.";
inline constexpr Text kIndexReadInTransaction =
    "Reads on indices are not supported within transactions.";
inline constexpr Text kIndexCheckInTransaction =
    "Operations on indices are not supported in transactions";
inline constexpr Text kUnsupportedInTransaction = "Unsupported operation in transaction.";
inline constexpr Text kExistsOutsideTransaction =
    "EXISTS can only be used in ExecuteTransaction write requests.";
inline constexpr Text kExistsOfNoCheck =
    "EXISTS() must contain a single item read with additional condition";

}  // namespace dynaloop::emulator::wording
