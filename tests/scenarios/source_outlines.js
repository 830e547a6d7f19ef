import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { fails, scenario, seeded, textOf, tokensIn } from "../support/suite.js";

const read = ({ tool, file }, name, content, options) =>
  tool(options).read({ file_path: file(name, content), view: "outline" });

const listed = ({ entries }) =>
  entries.map(({ title, depth, first, last }) => `${"  ".repeat(depth)}${title} ${first}-${last}`);

const SOURCES = [];

/** A file's lines, and then its outline. */
function outlines(what, name, lines, expected) {
  SOURCES.push([name, lines.join("\n")]);
  scenario(`source outline: ${what}`, async (world) => {
    assert.deepEqual(listed(await read(world, name, `${lines.join("\n")}\n`)), expected);
  });
}

outlines("TypeScript, with doc comments and decorators in the range", "a.ts", [
  "// About the file.",
  "",
  "/** A shop. */",
  "@Component({",
  "  selector: 'shop',",
  "})",
  "export class Shop extends Base {",
  "  open = true;",
  "  @Input()",
  "  async buy(item: { id: string }, /* how many */ count = 1): Promise<void> {",
  "  }",
  "  onClick = () => this.close();",
  "}",
  "interface Till { total(): number }",
  "export type Id = string;",
], [
  "export class Shop extends Base 3-13",
  "  async buy(item: { id: string }, count = 1): Promise<void> 9-11",
  "  onClick = () 12-12",
  "interface Till 14-14",
  "  total(): number 14-14",
  "export type Id 15-15",
]);

outlines("functions that are assigned or wrapped", "a.jsx", [
  "const limit = 3;",
  "const Row = memo((props) => {",
  "  const short = () => 1;",
  "  return <tr>{props.name}</tr>;",
  "});",
  "var a = function (x) {}, b = (y) => y;",
  "exports.run = async function (job) {};",
], [
  "const Row = memo((props) 2-5",
  "var a = function (x) 6-6",
  "b = (y) 6-6",
  "exports.run = async function (job) 7-7",
]);

outlines("test blocks", "a.test.js", [
  'describe("cart", () => {',
  "  beforeEach(() => reset());",
  '  it.each([1, 2])("adds %d", (n) => {',
  "    items.map((item) => {",
  "    });",
  "  });",
  "});",
  'Deno.test({ name: "empty", fn() {} });',
], [
  'describe("cart") 1-7',
  "  beforeEach() 2-2",
  '  it.each("adds %d") 3-6',
  'Deno.test("empty") 8-8',
  "  fn() 8-8",
]);

outlines(
  "Python, where a comment belongs to what follows it",
  "a.py",
  [
    "class Shop(Base):",
    "    @property",
    "    def total(self) -> int:",
    "        return 1",
    "",
    "    # Closes it.",
    "    async def close(self): ...",
    "",
    "PRICES = {",
    "    'a': 1,",
    "}",
  ],
  ["class Shop(Base) 1-7", "  def total(self) -> int 2-4", "  async def close(self) 6-7", "PRICES 9-11"],
);

outlines(
  "Go",
  "a.go",
  [
    "package shop",
    "// Shop sells.",
    "type Shop struct {",
    "}",
    "func (s *Shop) Buy(n int) error {",
    "\tok := false",
    "\tfor range n {",
    "\t}",
    "}",
  ],
  ["type Shop struct 2-4", "func (s *Shop) Buy(n int) error 5-9"],
);

outlines(
  "Rust",
  "a.rs",
  [
    "/// A shop.",
    "#[derive(Debug)]",
    "pub struct Shop { open: bool }",
    "impl<T> Sell<T> for Shop where T: Copy {",
    "    fn buy(&self) -> T { self.stock }",
    "}",
  ],
  ["pub struct Shop 1-3", "impl<T> Sell<T> for Shop 4-6", "  fn buy(&self) -> T 5-5"],
);

outlines(
  "Java",
  "A.java",
  [
    "public class Shop {",
    "  private final Supplier<Set<Item>> items = null;",
    "  /** Buys. */",
    "  @Override",
    "  public List<List<Item>> buy(int count) throws Closed {",
    "  }",
    "}",
  ],
  ["public class Shop 1-7", "  public List<List<Item>> buy(int count) 3-6"],
);

outlines("C, through macros and conditionals", "a.h", [
  "__BEGIN_DECLS",
  "typedef struct { int a; } shop_t;",
  "/* Opens it. */",
  "SHOP_API(int) shop_open(const char *name /* or NULL */) __THROW;",
  "#ifdef WIDE",
  "static long total(long n) {",
  "#else",
  "static int total(int n) {",
  "#endif",
  "  return n;",
  "}",
  "#define TWICE(x) ((x) * 2)",
], [
  "typedef struct shop_t 2-2",
  "int shop_open(const char *name) 3-4",
  "static long total(long n) 6-11",
  "#define TWICE(x) 12-12",
]);

outlines("C++", "a.cpp", [
  "namespace shop {",
  "template <class T>",
  "class SHOP_EXPORT Till : public Base {",
  " public:",
  "  Till() : sum(0) {}",
  "  T total() const;",
  "};",
  "}",
  "TEST(Till, Adds) { EXPECT_EQ(1, 1); }",
], [
  "namespace shop 1-8",
  "  class Till : public Base 2-7",
  "    Till() 5-5",
  "    T total() const 6-6",
  "TEST(Till, Adds) 9-9",
]);

outlines(
  "Python, with several managers in brackets",
  "a.py",
  [
    "def copy():",
    "    with (open(a) as source,",
    "          open(b) as target):",
    "        pass",
    "def move():",
    "    pass",
  ],
  ["def copy() 1-4", "def move() 5-6"],
);

outlines(
  "C, with a comment inside a macro",
  "a.h",
  ["#define OPEN(x) open(x /* path */, 0)", "int close(int fd);"],
  ["#define OPEN(x) 1-1", "int close(int fd) 2-2"],
);

outlines(
  "C, with a macro that makes a type",
  "a.h",
  ["typedef LIST_OF(Item) *(*lookup)(int id);", "LIST_OF(Item) *items(void);", "int count(void);"],
  ["typedef LIST_OF(Item) *(*lookup)(int id) 1-1", "LIST_OF(Item) *items(void) 2-2", "int count(void) 3-3"],
);

outlines(
  "a constructor, with a template among the initializers",
  "a.h",
  ["struct Till {", "  Till() noexcept : Base<T>(x) { }", "  int total(int a);", "};"],
  ["struct Till 1-4", "  Till() noexcept 2-2", "  int total(int a) 3-3"],
);

outlines(
  "a semicolon after a method does not end its class",
  "a.h",
  [
    "struct Till {",
    "  bool isOpen() { return true; };",
    "  int total();",
    "};",
    "auto twice = [](int n) { return 2 * n; };",
    "int count();",
  ],
  ["struct Till 1-4", "  bool isOpen() 2-2", "  int total() 3-3", "int count() 6-6"],
);

outlines(
  "the signals and slots of Qt",
  "a.h",
  ["class Till {", " public slots:", "  void open();", " signals:", "  void opened();", "};"],
  ["class Till 1-6", "  void open() 3-3", "  void opened() 5-5"],
);

outlines(
  "C, whose first prototype could be a product",
  "a.h",
  ["Shop *shop_open(int id);", "int count(void);"],
  ["Shop *shop_open(int id) 1-1", "int count(void) 2-2"],
);

outlines(
  "C, with a decoration before a type that a macro makes",
  "a.h",
  ["__checked LIST_OF(Item) *items(int id);", "__checked int count(void);"],
  ["LIST_OF(Item) *items(int id) 1-1", "int count(void) 2-2"],
);

outlines(
  "PHP",
  "a.php",
  ["<?php", "final class Shop {", "    #[Route('/buy')]", "    public function buy(int $count): void {}", "}"],
  ["final class Shop 2-5", "  public function buy(int $count): void 3-4"],
);

outlines(
  "Markdown, without front matter or code",
  "a.md",
  [
    "---",
    "title: Shop",
    "---",
    "# Shop",
    "```sh",
    "# a comment",
    "```",
    "### Prices ###",
    "Cheap.",
    "",
    "Hours",
    "-----",
    "# Next",
  ],
  ["Shop 4-12", "  Prices 8-9", "  Hours 11-12", "Next 13-13"],
);

outlines(
  "JSON, with comments",
  "tsconfig.json",
  [
    "{",
    '  "url": "http://example.com", // where',
    '  "tasks": [',
    '    { "cost": 1,',
    '      "name": "build" },',
    "    2",
    "  ]",
    "}",
  ],
  ["url 2-2", "tasks (2 items) 3-7", '  [0] "name": "build" 4-5'],
);

outlines("YAML, with several documents", "a.yaml", [
  "kind: Service",
  "metadata:",
  "  name: shop",
  "---",
  "- name: one",
  "  run: a",
], [
  "Document 1, kind: Service, name: shop 1-3",
  "  kind 1-1",
  "  metadata 2-3",
  "Document 2 4-6",
  "  [0] name: one 5-6",
]);

scenario("source outline: a long list is given as runs of items", async (world) => {
  const outline = listed(await read(world, "a.json", JSON.stringify(Array(250).fill(0), null, 1)));
  assert.deepEqual([outline.length, outline[1], outline.at(-1)], [25, "[10] to [19] 12-21", "[240] to [249] 242-251"]);
});

scenario("source outline: a file with a syntax error has one, and the notice gives the line", async (world) => {
  const outline = await read(world, "a.ts", "function a() {}\nconst = ;\nfunction b() {}\n");
  assert.deepEqual(listed(outline), ["function a() 1-1", "function b() 3-3"]);
  assert.match(outline.notice, /line 2\b.*find/);
});

scenario("source outline: lines are numbered as a read numbers them, in any encoding", async (world) => {
  const text = "# é\n\ndef café():\n    pass\n";
  const twins = [`\ufeff${text}`, Buffer.from(`\ufeff${text}`, "utf16le"), text.replaceAll("\n", "\r\n")];
  for (const content of [...twins, text.replaceAll("\n", "\r")]) {
    assert.deepEqual(listed(await read(world, "a.py", content)), ["def café() 3-4"]);
  }
});

scenario("source outline: 2,800 lines of short functions take under 5,000 tokens", async ({ tool, file }) => {
  const body = "  total += step(request, options);\n".repeat(8);
  const functions = Array.from(
    { length: 280 },
    (_, index) =>
      `export function handleOrder${index}(request: Request, options: Options): Promise<void> {\n${body}}\n`,
  );
  const text = textOf((await tool().call({ file_path: file("a.ts", functions.join("")), view: "outline" })).content);
  assert.match(text, /handleOrder279\b.*2791-2800/);
  assert.ok(tokensIn(text) < 5000, `${tokensIn(text)} tokens`);
});

scenario("source outline: a run of macros does not hold it up", async (world) => {
  const outline = await read(world, "a.h", `int f(void)\n${"__SOME_MACRO(a)\n".repeat(200)}x;\nint g(void);\n`);
  assert.equal(listed(outline).at(-1), "int g(void) 203-203");
});

scenario("source outline: a file past the limit is pointed to find", async (world) => {
  const options = { limits: { maxOutlineBytes: 100 } };
  await fails(read(world, "a.js", "function a() {}\n".repeat(10), options), "file_too_large", /maxOutlineBytes.*find/);
});

scenario("source outline: however a file is mangled, each range lies within it", async (world) => {
  const random = seeded(15);
  for (const [name, text] of SOURCES) {
    for (let round = 0; round < 20; round++) {
      const [cut, copied] = [random(text.length), random(text.length)];
      const mangled = text.slice(0, cut) + text.slice(copied, copied + random(40)) + text.slice(cut + random(40));
      const total = mangled.split("\n").length;
      for (const { first, last } of (await read(world, name, mangled)).entries) {
        assert.ok(first >= 1 && first <= last && last <= total, mangled);
      }
    }
  }
});

scenario("source outline: an export that destructures is listed", async ({ tool, file }) => {
  const file_path = file("a.js", 'const {\n  x,\n} = require("x");\nexport const { add, remove } = slice.actions;\n');
  assert.equal((await tool().read({ file_path, view: "outline" })).content, "export const { add, remove } [L4]");
});

scenario("source outline: a bare yield, a number that ends in a point and a form feed are no flaws", async (world) => {
  const result = await read(world, "a.py", "def hold(wait=0.):\n    yield\n\f\ndef free():\n    sent = (yield)\n");
  assert.deepEqual([listed(result), result.notice], [["def hold(wait=0.) 1-2", "def free() 4-5"], undefined]);
});

scenario("source outline: a trailing comma in JSON is no flaw", async (world) => {
  const result = await read(world, "tsconfig.json", '{\n  "lib": ["a", "b",], // last\n}\n');
  assert.deepEqual([listed(result), result.notice], [["lib (2 items) 2-2"], undefined]);
});

scenario("source outline: a form feed before a Python definition does not indent it", async (world) => {
  const result = await read(world, "a.py", "def hold():\n pass\n\fdef free():\n pass\n");
  assert.deepEqual(listed(result), ["def hold() 1-2", "def free() 3-4"]);
});

scenario("source outline: a Python comment is not taken for a with statement", async (world) => {
  const result = await read(world, "a.py", "# Use with (some) care.\nimport numpy as np\ndef free():\n    pass\n");
  assert.deepEqual([listed(result), result.notice], [["def free() 3-4"], undefined]);
});
