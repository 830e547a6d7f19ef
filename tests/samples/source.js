const sample = (name, text) => ({
  format: "source",
  name,
  content: () => text,
  input: { view: "outline" },
  shows: "total",
});

export const samples = [
  sample("outlined.ts", "export class Till {\n  total(items: Item[]): number {\n    return 1;\n  }\n}\n"),
  sample("outlined.py", "class Till:\n    def total(self):\n        return 1\n"),
  sample("outlined.h", "#ifdef A\nAPI_CALL int total(int n);\n#endif\n"),
  sample("outlined.yaml", "total:\n  - a: 1\n    b: 2\n"),
];
