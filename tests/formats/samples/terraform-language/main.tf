# Expressions, each with its value. scripts/test long/terraform holds them against OpenTofu.

variable "typed" {
  type = object({
    count = number
    names = set(string)
    none  = list(string)
    inner = optional(object({ on = optional(bool, true) }), {})
    more  = optional(string)
  })
  default = { count = "07", names = ["b", "a", "b", 1], none = [], dropped = 1 }
}

locals {
  people   = [{ name = "ada", team = "x" }, { name = "bob", team = "y" }, { name = "cy", team = "x" }]
  indented = <<-TEXT
      a ${1 + 1}

    b $${c} \n
    TEXT
  cases = [
    [var.typed, { count = 7, names = ["1", "a", "b"], none = [], inner = { on = true }, more = null }],
    [[var.typed.none == [], length(var.typed.none) == 0, [1] == [1], "1" == 1], [false, true, true, false]],
    [[1 + 2 * 3 - 4 / 2, 7 % 4, -(2 - 5), 1.50, 1e3, "2" + 1, 7 / 2], [5, 3, 3, 1.5, 1000, 3, 3.5]],
    [[1 < 2 && 2 <= 2, 1 > 2 || !true, 2 >= 3, null != 1], [true, false, false, true]],
    [[true ? 1 : "a", false ? "a" : true ? "b" : "c"], ["1", "b"]],
    ["${12345678901234567890}-${true}", "12345678901234567890-true"],
    ["${1.2345678901234567e3} ${25e-7} ${1E20} ${0.00}", "1234.5678901234567 0.0000025 100000000000000000000 0"],
    [local.indented, "  a 2\n\nb $${c} \\n\n"],
    ["a ${~"b"~} c\u00e9%%{", "abcé%%{"],
    ["%{for i, p in local.people}%{if i > 0}, %{else}>%{endif}${p.name}%{endfor}", ">ada, bob, cy"],
    [[local.people[*].name, local.people.*.team, local.people.0.name], [["ada", "bob", "cy"], ["x", "y", "x"], "ada"]],
    [[var.typed.more[*], "a"[*]], [[], ["a"]]],
    [{ for p in local.people : p.team => p.name... if p.name != "bob" }, { x = ["ada", "cy"] }],
    [[for k, v in { b = 1, a = 2, ("c") = 3, "d e" : 4 } : "${k}${v}"], ["a2", "b1", "c3", "d e4"]],
    [[for k, v in toset([10, 9]) : [k, v]], [[9, 9], [10, 10]]],
    [[try(local.people[7].name, local.people[0].age, "none"), can(tonumber("x")), can(1)], ["none", false, true]],
    [[abs(-2), ceil(1.2), floor(-1.2), pow(2, 10), signum(-3), max([1, 5, 2]...), min(4, 3), sum([1, 2])], [2, 2, -2, 1024, -1, 5, 3, 3]],
    [[range(3), range(1, 8, 3), range(2, 0)], [[0, 1, 2], [1, 4, 7], [2, 1]]],
    [[tobool("true"), tonumber("1.10"), tostring(2), tolist(toset(["b", "a"])), tomap({ a = 1 })], [true, 1.1, "2", ["a", "b"], { a = 1 }]],
    [[tolist([1, "a"]), tomap({ a = true, b = "c" })], [["1", "a"], { a = "true", b = "c" }]],
    [[alltrue([]), alltrue([true, "false"]), anytrue([false, true])], [true, false, true]],
    [[chunklist([1, 2, 3], 2), coalesce(null, "", "a"), coalescelist([], [1]), compact(["a", "", null])], [[[1, 2], [3]], "a", [1], ["a"]]],
    [[concat([1], [], ["a"]), contains(["a"], "a"), distinct(["b", "a", "b"]), element(["a", "b"], 3)], [[1, "a"], true, ["b", "a"], "b"]],
    [[flatten([[1, [2]], [], 3]), index(["a", "b"], "b"), keys({ b = 1, a = 2 }), values({ b = 1, a = 2 })], [[1, 2, 3], 1, ["a", "b"], [2, 1]]],
    [[length("héllo"), lookup({ a = 1 }, "b", 2), lookup({ a = null }, "a", 2), merge({ a = 1, b = 1 }, null, { a = 2 })], [5, 2, null, { a = 2, b = 1 }]],
    [[one([]), one(["a"]), reverse([1, 2]), slice([1, 2, 3], 1, 3), sort(["b", "10", "9"])], [null, "a", [2, 1], [2, 3], ["10", "9", "b"]]],
    [[setunion(["b"], ["a", "b"]), setintersection(["a", "b"], ["b"]), setsubtract(["a", "b"], ["b"])], [["a", "b"], ["b"], ["a"]]],
    [setproduct(["b", "a"], [1, 2]), [["b", 1], ["b", 2], ["a", 1], ["a", 2]]],
    [[transpose({ a = ["1", "2"], b = ["2"] }), zipmap(["a", "b"], [1, 2])], [{ 1 = ["a"], 2 = ["a", "b"] }, { a = 1, b = 2 }]],
    [[base64encode("hé"), base64decode("aGk="), md5("a"), chomp("a \r\n\n")], ["aMOp", "hi", "0cc175b9c0f1b6a831c399e269772661", "a "]],
    [[startswith("ab", "a"), endswith("ab", "a"), strcontains("abc", "b"), strrev("abé")], [true, false, true, "éba"]],
    [format("%s-%03d|%-4s|%4s|%.2f|%q|%v|%t|%%|%[1]s", "a", 7, "b", "c", 1.5, "d", [1], true), "a-007|b   |   c|1.50|\"d\"|[1]|true|%|a"],
    [[formatlist("%s/%s", ["a", "b"], "x"), join("-", ["a"], ["b", 1]), split(",", "a,,b"), split(",", "")], [["a/x", "b/x"], "a-b-1", ["a", "", "b"], [""]]],
    [[lower("aB"), upper("aB"), title("user order-items a_b")], ["ab", "AB", "User Order-Items A_b"]],
    [[substr("héllo", 1, 2), substr("hello", -3, -1), substr("hi", 0, 10), substr("hi", 5, 1)], ["él", "llo", "hi", ""]],
    [[trim("?!a!?", "!?"), trimprefix("aab", "a"), trimsuffix("abb", "b"), trimspace(" a b\n")], ["a", "ab", "ab", "a b"]],
    [[replace("a.b.c", ".", "-"), replace("ab", "", "-"), replace("a/b", "/", "-")], ["a-b-c", "-a-b-", "a-b"]],
    [[replace("userOrders", "/([a-z])([A-Z])/", "$${1}_$2"), replace("ab", "/(a)/", "$1x$$"), replace("baac", "/a*/", "-")], ["user_Orders", "$b", "-b-c-"]],
    [[regex("^(\\w+)-(?:dev|prod)(\\d{2,3})?$", "shop-prod"), regex("a.*?c", "abcbc"), regexall("[^\\s,]+", "a, b-c")], [["shop", null], "abc", ["a", "b-c"]]],
    [[can(regex("^x", "ax")), length(regexall("(a|b*)*c", "abbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"))], [false, 0]],
    [[jsonencode({ b = "<", a = [1, null] }), jsondecode("{\"a\": [1.0, true]}")], ["{\"a\":[1,null],\"b\":\"\\u003c\"}", { a = [1, true] }]],
    [yamldecode(file("${path.module}/data/table.yaml")), { name = "users", keys = ["id", "at"], size = 1.5 }],
    [csvdecode(file("data/rows.csv")), [{ id = "a", note = "x, y" }, { id = "007", note = "" }]],
    [templatefile("data/keys.tftpl", { keys = ["a", "b"] }), "A;B;"],
    [[fileset(path.module, "data/*.{csv,yaml}"), fileset("data", "**"), fileexists("nothing")], [["data/rows.csv", "data/table.yaml"], ["keys.tftpl", "rows.csv", "table.yaml"], false]],
    [[basename("a/b.c"), dirname("a/b.c"), path.module, terraform.workspace], ["b.c", "a", ".", "default"]],
  ]
}

resource "aws_dynamodb_table" "language" {
  name         = "language"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "N"
  }
}

resource "aws_dynamodb_table_item" "case" {
  count      = length(local.cases)
  table_name = aws_dynamodb_table.language.name
  hash_key   = "id"
  item = jsonencode({
    id     = { N = tostring(count.index) }
    got    = { S = jsonencode(local.cases[count.index][0]) }
    wanted = { S = jsonencode(local.cases[count.index][1]) }
  })
}
