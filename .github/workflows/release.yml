# Publishes to JSR and npm when a version tag is pushed. Both must list this workflow as a trusted publisher.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  test:
    uses: ./.github/workflows/ci.yml
  publish:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: denoland/setup-deno@v2
      - name: The tag names the version in deno.json
        run: test "v$(jq -r .version deno.json)" = "$GITHUB_REF_NAME"
      - run: deno install --frozen
      - run: deno publish
      - run: npm publish --access public
