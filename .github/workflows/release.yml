# Publishes to npm and JSR when a version tag is pushed. Both must list this workflow as a trusted publisher.
# Each registry has its own job, so that one that failed can be run again alone.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  test:
    uses: ./.github/workflows/ci.yml
  npm:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - uses: denoland/setup-deno@v2
      - name: The tag names the version in deno.json
        run: test "v$(jq -r .version deno.json)" = "$GITHUB_REF_NAME"
      - run: deno install --frozen
      - run: deno publish --dry-run
      - name: Name this repository, as trusted publishing and the MCP registry require
        run: |
          url="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          name="io.github.$GITHUB_REPOSITORY"
          npm pkg set repository.type=git repository.url="git+$url.git" mcpName="$name"
          jq --arg name "$name" --arg url "$url" --arg version "${GITHUB_REF_NAME#v}" \
            '.name = $name | .repository = { url: $url, source: "github" } | (.version, .packages[].version) = $version' \
            server.json > "$RUNNER_TEMP/server.json"
      - run: npm publish --access public
      - name: Keep server.json, ready for mcp-publisher
        uses: actions/upload-artifact@v4
        with:
          name: server.json
          path: ${{ runner.temp }}/server.json
  jsr:
    needs: npm
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
      - run: deno install --frozen
      - run: deno publish
