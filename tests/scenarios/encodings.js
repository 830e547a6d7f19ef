import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import iconv from "iconv-lite";
import { catN, fails, linesOf, numbers, scenario, seeded, walk } from "../support/suite.js";

const FRENCH = "Le café coûte 3 € à la gare, et l’été dernier “nous” avons mangé des crêpes près de la forêt. ";
const JAPANESE = "今日は天気が良いので、公園まで散歩に行きました。表示される文章を確認してください。";
const SAMPLES = [
  ["windows-1252", "windows-1252", FRENCH],
  ["windows-1251", "windows-1251", "Вчера вечером мы долго гуляли по старому городу и говорили о новых книгах. "],
  ["windows-1250", "windows-1250", "Wczoraj wieczorem długo spacerowaliśmy po mieście i rozmawialiśmy o książkach. "],
  ["shift_jis", "shift_jis", JAPANESE],
  ["euc-jp", "euc-jp", JAPANESE],
  ["gbk", "gb18030", "今天天气很好，我们一起去公园散步，然后在图书馆里看了一个下午的书。"],
  ["big5", "big5", "今天天氣很好，我們一起去公園散步，然後在圖書館裡看了一個下午的書。"],
  ["euc-kr", "euc-kr", "오늘은 날씨가 좋아서 우리는 공원에서 산책을 하고 도서관에서 책을 읽었습니다. "],
  ["utf-16le", "utf-16le", "Plain words, then 上伊 and 😁, where a unit holds 0x0a. "],
  ["utf-16be", "utf-16be", "Plain words, then 上伊 and 😁, where a unit holds 0x0a. "],
];

scenario("encodings: each reads like its UTF-8 twin, across cursors and inside lines", async ({ tool, file }) => {
  for (const [saved, reported, sentence] of SAMPLES) {
    const rows = [...Array(30).fill(sentence), sentence.repeat(60), "", sentence];
    const file_path = file("a.txt", iconv.encode(rows.join("\r\n"), saved));
    const pages = await walk(tool({ limits: { maxPageBytes: 1001 } }), { file_path });
    assert.deepEqual(linesOf(pages), rows, saved);
    assert.ok(pages.length > 5 && pages.every((page) => page.encoding === reported && page.totalLines === 33), saved);
    assert.match(pages[0].notice, new RegExp(`${reported}, which is a guess`));
    assert.equal((await tool().read({ file_path, offset: 33 })).content, catN([sentence], 33));
  }
});

scenario("encodings: a byte order mark is left out, and is no guess", async ({ tool, file }) => {
  for (const encoding of ["utf-8", "utf-16le", "utf-16be", "utf-32le", "utf-32be"]) {
    const file_path = file("a.txt", iconv.encode("\ufeff上é😀\nb\n", encoding));
    const result = await tool({ encoding: "gbk" }).read({ file_path });
    assert.deepEqual([result.content, result.encoding, result.notice], [catN(["上é😀", "b"]), encoding, undefined]);
  }
});

scenario("encodings: a character across a sample's edge is still UTF-8", async ({ tool, file }) => {
  for (const edge of [8192, 51_200, 65_536]) {
    for (const before of [1, 2, 3]) {
      const line = `${"a ".repeat(edge).slice(0, edge - before)}😀z`;
      const pages = await walk(tool(), { file_path: file("a", line) });
      assert.deepEqual(linesOf(pages), [line]);
      assert.ok(pages.every((page) => page.encoding === "utf-8" && !page.notice?.includes("guess")));
    }
  }
});

scenario("encodings: the first non-ASCII byte may come many pages in", async ({ tool, file }) => {
  const pages = await walk(tool(), {
    file_path: file("a.csv", iconv.encode(numbers(12_000) + FRENCH.repeat(3), "windows-1252")),
  });
  assert.deepEqual([pages[0].encoding, pages.at(-1).encoding], ["utf-8", "windows-1252"]);
  assert.equal(linesOf(pages).at(-1), FRENCH.repeat(3));
  assert.match(pages.at(-1).notice, /guess/);
});

scenario(
  "encodings: a short legacy line that is valid UTF-8 by chance keeps the file's encoding",
  async ({ tool, file }) => {
    const file_path = file("a.txt", iconv.encode(`${SAMPLES[5][2].repeat(3)}\n谢谢\n`, "gbk"));
    assert.equal((await tool().read({ file_path, offset: 2 })).content, catN(["谢谢"], 2));
  },
);

scenario("encodings: a coloured log in a legacy encoding is text", async ({ tool, file }) => {
  const rows = Array(9).fill(`\x1b[32mINFO\x1b[0m ${FRENCH}`);
  const result = await tool().read({ file_path: file("a.log", iconv.encode(rows.join("\n"), "windows-1252")) });
  assert.equal(result.content, catN(Array(9).fill(`INFO ${FRENCH}`)));
});

scenario("encodings: the option replaces the guess, but not valid UTF-8", async ({ tool, file }) => {
  const reader = tool({ encoding: "koi8-r" });
  const legacy = await reader.read({ file_path: file("a", iconv.encode("да", "koi8-r")) });
  assert.deepEqual([legacy.content, legacy.encoding, legacy.notice], [catN(["да"]), "koi8-r", undefined]);
  const file_path = file("b", "é");
  assert.equal((await reader.read({ file_path })).content, catN(["é"]));
  assert.equal((await reader.read({ file_path, encoding: "latin1" })).content, catN(["Ã©"]));
  await fails(reader.read({ file_path, encoding: "klingon" }), "unsupported_encoding", /klingon/);
  await fails(reader.read({ file_path: file("c", Buffer.from([0, 1, 2, 0, 0, 0xff])) }), "binary_file");
});

scenario("encodings: UTF-8 with a stray byte or a cut character is UTF-8, with one U+FFFD", async ({ tool, file }) => {
  for (const [, , sentence] of SAMPLES) {
    for (const flaw of [[0xff], [0xe6, 0x97]]) {
      const file_path = file(
        "a",
        Buffer.concat([Buffer.from(`${sentence}\nbad `), Buffer.from(flaw), Buffer.from(`\n${sentence}`)]),
      );
      const { content, encoding, notice } = await tool().read({ file_path });
      assert.deepEqual([content, encoding], [catN([sentence, "bad \ufffd", sentence]), "utf-8"]);
      assert.match(notice, /invalid in utf-8/);
    }
  }
});

const COMMENTS = {
  gbk: ["读取配置文件", "检查用户是否登录", "返回错误信息", "初始化数据库连接", "关闭文件"],
  big5: ["讀取設定檔案", "檢查使用者是否登入", "傳回錯誤訊息", "初始化資料庫連線", "關閉檔案"],
  shift_jis: ["設定ファイルを読む", "ログインを確認する", "エラーを返す", "接続を初期化する", "ファイルを閉じる"],
  "euc-kr": ["설정 파일을 읽는다", "로그인 여부 확인", "오류를 반환한다", "연결을 초기화한다", "파일을 닫는다"],
  "windows-1250": [
    "načtení konfiguračního souboru",
    "ověření přihlášení",
    "vrátí chybovou zprávu",
    "otevře připojení",
    "zavře soubor",
  ],
  "windows-1251": ["читаем файл настроек", "проверка входа", "вернуть ошибку", "открыть соединение", "закрыть файл"],
  "windows-1254": [
    "ayar dosyasını oku",
    "kullanıcı girişi doğrula",
    "hata iletisi döndür",
    "bağlantıyı başlat",
    "dosyayı kapat",
  ],
};

scenario("encodings: five short comments in a source file are enough", async ({ tool, file }) => {
  for (const [encoding, comments] of Object.entries(COMMENTS)) {
    const rows = comments.flatMap((comment) => [`// ${comment}`, ...Array(60).fill("int total = count(items, size);")]);
    assert.equal(
      (await tool().read({ file_path: file("a.c", iconv.encode(rows.join("\n"), encoding)) })).content,
      catN(rows),
      encoding,
    );
  }
});

scenario("encodings: legacy text that starts like a binary format is text", async ({ tool, file }) => {
  for (const start of ["BMW,", "MZ", "ID3", "GIF", "PK"]) {
    const line = `${start} ${FRENCH}`;
    assert.equal(
      (await tool().read({ file_path: file("a.csv", iconv.encode(line, "windows-1252")) })).content,
      catN([line]),
    );
  }
});

scenario("encodings: ISO-2022-JP is decoded, and named", async ({ tool, file }) => {
  const { content, notice } = await tool().read({ file_path: file("a", "title: \x1b$BF|K\\8l\x1b(B\nend\n") });
  assert.deepEqual([content, notice], [catN(["title: 日本語", "end"]), "Decoded as ISO-2022-JP."]);
});

scenario("encodings: a literal NUL does not make a script binary", async ({ tool, file }) => {
  const { content, notice } = await tool().read({ file_path: file("a.sh", "tr '\0' ' '\n") });
  assert.deepEqual([content, notice], [catN(["tr '\0' ' '"]), "Invisible characters: NULs (first U+0000, line 1)."]);
});

scenario("encodings: a hole of any size, anywhere in a log, is folded", async ({ tool, file }) => {
  for (const size of [511, 512, 8192, 65_536, 3_000_001]) {
    for (const before of ["", "first\n"]) {
      const { content } = await tool().read({ file_path: file("a.log", `${before}${"\0".repeat(size)}café\nlast\n`) });
      assert.equal(content, catN([...before ? ["first"] : [], `[folded, not in the file: ${size} NULs]café`, "last"]));
    }
  }
});

scenario("encodings: binary data after a hole is still binary", async ({ tool, file }) => {
  const random = seeded(1);
  const data = Buffer.concat([Buffer.alloc(100_000), Buffer.from(Array.from({ length: 9000 }, () => random(256)))]);
  await fails(tool().read({ file_path: file("a.img", data) }), "binary_file");
});

scenario("encodings: a long tail of a legacy file is decoded, wherever its bytes start", async ({ tool, file }) => {
  for (const maxPageBytes of [4000, 4004]) {
    const file_path = file("a.log", iconv.encode(`${JAPANESE}\n`.repeat(900), "shift_jis"));
    const result = await tool({ limits: { maxPageBytes } }).read({ file_path, tail: 800 });
    assert.deepEqual(new Set(linesOf([result])), new Set([JAPANESE]));
  }
});
