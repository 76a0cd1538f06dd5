import { reads } from "./support.js";

const SR =
  "position:absolute;width:1px;height:1px;margin:-1px;overflow:hidden;clip:rect(0,0,0,0);white-space:nowrap";
const ICON = "<svg width=16 height=16 aria-hidden=true><circle r=8 /></svg>";

describe("numbers stay right", () => {
  reads([
    ["an exponent", "10<sup>6</sup> cells, 10<sup>−3</sup> m<sup>2</sup>", "10⁶ cells, 10⁻³ m²"],
    ["an exponent in letters", "2<sup>n+1</sup> and e<sup><i>x</i></sup>", "2^(n+1) and e^x"],
    ["an exponent of an exponent", "2<sup>2<sup>3</sup></sup>", "2^(2³)"],
    ["a subscript", "H<sub>2</sub>O and x<sub>max</sub>", "H₂O and x_max"],
    ["an ordinal", "the 21<sup>st</sup>, le 1<sup>er</sup>", "the 21st, le 1er"],
    [
      "a footnote",
      "1,200<sup><a href=#>3</a></sup> and 40<sup><a href=#><b>[</b>4]</a></sup>",
      "1,200³ and 40[4]",
    ],
    [
      "a footnote by CSS",
      "<style>.n::after{content:'2';vertical-align:super}</style><span class=n>150</span>",
      "150²",
    ],
    ["cents raised by alignment", "$24<span style='font-size:.6em;vertical-align:top'>99</span>", "$24⁹⁹"],
    ["cents raised by position", "$24<span style='position:relative;top:-.5em'>99</span>", "$24⁹⁹"],
    [
      "cents raised by a flex box",
      "<div style='display:flex;align-items:start'>\n<small>$</small>\n<b style='font-size:40px'>24</b>\n<small>99</small></div>",
      "$24⁹⁹",
    ],
    [
      "cents that are only smaller",
      "<p style='font-size:30px'>$24<span style='font-size:14px'>99</span>",
      "$24 99",
    ],
    ["figures that the font raises", "10<span style='font-variant-position:super'>6</span>", "10⁶"],
    ["figures that are drawn backwards", "<bdo dir=rtl>0021</bdo> or \u202e0031\u202c", "1200 or 1300"],
    ["cents with their point", "<sup>$</sup>24<sup>.99</sup>", "$24.99"],
    [
      "a sign drawn by CSS",
      "<style>.neg::before{content:'-$'}</style>Balance <b class=neg>310</b>",
      "Balance -$310",
    ],
    [
      "brackets drawn by CSS",
      "<style>b::before{content:'('}b::after{content:')'}</style>Net <b>310</b> due",
      "Net (310) due",
    ],
    ["a fraction", "1<math><mfrac><mn>3</mn><mn>4</mn></mfrac></math> cups", "1 3/4 cups"],
    [
      "a formula",
      `<math><mi>x</mi><mo>=</mo><mfrac><mrow><mo>−</mo><mi>b</mi><mo>±</mo><msqrt><msup><mi>b</mi><mn>2</mn></msup><mo>−</mo><mn>4</mn></msqrt></mrow><mrow><mn>2</mn><mi>a</mi></mrow></mfrac></math>`,
      "x = (−b±√(b²−4))/(2a)",
    ],
    ["a mixed number in MathML", "<math><mn>2</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "2 1/2"],
  ]);
});

describe("words are apart where they are drawn apart", () => {
  reads([
    ["by a margin", "<span>Floor 2</span><span style='margin-left:24px'>14 desks</span>", "Floor 2 14 desks"],
    ["by padding", "<span style='padding:0 6px'>2</span><span style='padding:0 6px'>14</span>", "2 14"],
    ["by a small gap in a flex box", "<p style='display:flex;gap:6px'><b>3</b><b>open</b>", "3 open"],
    ["by a wide one", "<p style='display:flex;justify-content:space-between'><b>1</b><b>200</b>", "1\n200"],
    ["by an empty box", "12<i style='display:inline-block;width:9px'></i>34", "12 34"],
    ["from right to left", "<p dir=rtl><b>של</b>ום<span style='margin-right:20px'>14</span>", "שלום 14"],
    ["but not by markup", "<b>Har</b><mark>bour</mark> <i>1</i>,<i>200</i>", "Harbour 1,200"],
    [
      "nor by a box for each letter",
      [..."Sale"].map((each) => `<b style="display:inline-block">${each}</b>`).join(""),
      "Sale",
    ],
    ["nor by the parts of a number", "<p style='display:flex'><b>112,893</b><b>.12</b>", "112,893.12"],
    ["nor by what is hidden", `Har<b hidden>x</b><b style="${SR}">y</b>bour`, "Harbour"],
    ["nor by a line that wraps", "<p style='width:2em'>inter<wbr><b>national</b>", "international"],
    [
      "nor by the padding of code",
      "(<code style='padding:4px'>Buffer</code>s, <code style='padding:4px'>a</code>)",
      "(Buffers, a)",
    ],
    [
      "nor by a drop cap",
      "<style>p::first-letter{float:left;font-size:3em}</style><p>Once upon",
      "Once upon",
    ],
    ["in code", "<pre><b>if</b> (a)\n  <i>b</i>()\n\n<b>end</b></pre>", "if (a)\n  b()\n\nend"],
  ]);
});

describe("what is drawn is read", () => {
  reads([
    [
      "list numbers",
      "<ol start=14><li>Drain<li value=20><p>Fit<li>Fill</ol>",
      ["14. Drain", "20. Fit", "21. Fill"],
    ],
    [
      "in letters and backwards",
      "<ol type=A reversed><li>x<li>y</ol><ol type=i start=4><li>z</ol>",
      [["B. x", "A. y"], ["iv. z"]],
    ],
    ["of one item", "<ol><li>a<li hidden>b<li pin>c</ol>", "2. c"],
    [
      "counters",
      `<style>ol{counter-reset:s;list-style:none}li::before{counter-increment:s;content:counters(s,".") ") "}</style>
       <ol><li>a<li>b<ol><li>c<li>d</ol><li>e</ol>`,
      ["1) a", ["2) b", ["2.1) c", "2.2) d"]], "3) e"],
    ],
    [
      "numbered headings",
      `<style>main{counter-reset:a}h2{counter-increment:a;counter-reset:b}h3{counter-increment:b}h3::before{content:counter(a) "." counter(b) " "}</style>
       <main><h2>A</h2><h3>x</h3><h2>B</h2><h3>y</h3><h3 pin>z</h3></main>`,
      "2.2 z",
    ],
    [
      "an attribute that CSS draws",
      "<style>p::after{content:' \\2014  ' attr(data-by) / 'no'}</style><p data-by=Ana>Hi",
      "Hi — Ana",
    ],
    [
      "a strike from above",
      "<table><tr><th>A<tr style='text-decoration:line-through'><td><b pin>Ferry</b></table>",
      "~~Ferry~~",
    ],
    ["a strike over several elements", "<del>was <b>$20</b></del> $15", "~~was $20~~ $15"],
    ["but not one that stops at a box", "<s>old <b style='display:inline-block'>new</b></s>", "~~old~~ new"],
    [
      "ruby",
      "<ruby>東<rp>(</rp><rt>とう</rt><rp>)</rp>京<rt>きょう</rt></ruby>に行く",
      "東京(とうきょう)に行く",
    ],
    ["an icon is no word", "<i style='font-family:\"Material Icons\"'>delete</i>Report", "Report"],
    [
      "unless it is all there is",
      "<i style='font-family:\"Material Symbols Outlined\"'>check</i>",
      "(check icon)",
    ],
    ["the glyph of an icon font", "<style>i::before{content:'\\f00c'}</style><i></i> Paid", "Paid"],
    ["an emoji sequence", "👩‍💻 ❤️ 1️⃣ می‌خواهم", "👩‍💻 ❤️ 1️⃣ می‌خواهم"],
    [
      "a picture named by other text",
      "<p id=n>Sales</p><canvas pin role=img aria-labelledby=n></canvas>",
      "Sales",
    ],
  ]);
});

describe("what is drawn once is read once", () => {
  reads([
    ["a price", `<span style="${SR}">$24.99</span><span aria-hidden=true>$24<sup>99</sup></span>`, "$24⁹⁹"],
    [
      "a formula",
      `Take <span><span style="${SR}"><math><mfrac><mn>3</mn><mn>4</mn></mfrac></math></span><span aria-hidden=true><b>4</b><b>3</b></span></span> of it`,
      "Take 3/4 of it",
    ],
    ["a picture and its caption", "<img alt=Ana width=20 height=20> Ana", "Ana"],
    [
      "a copy that makes a shadow",
      "<p style='position:relative'>Sale<span style='position:absolute;left:1px;top:1px'>Sale</span>",
      "Sale",
    ],
    ["text for screen readers tells an icon", `${ICON}<span style="${SR}">Paid</span> 12 May`, "Paid 12 May"],
    [
      "and a row of stars",
      `<span aria-hidden=true>★★☆</span><span style="${SR}">2 of 3</span>`,
      "★★☆ 2 of 3",
    ],
    [
      "and a button",
      `<button style="width:30px;height:30px"><span style="${SR}">Close</span></button>`,
      "Close",
    ],
    [
      "and a chart",
      `<canvas></canvas><div style="${SR}"><table><tr><th>May<tr><td>4</table></div>`,
      { columns: ["May"], rows: [["4"]] },
    ],
    ["and a field", `<label for=q style="${SR}">Search</label><input id=q value=a>`, { Search: "a" }],
  ]);
});

describe("what cannot be seen is not read", () => {
  const styles = [
    "color:transparent;background:#333",
    "color:rgb(0 0 0/2%)",
    "color:oklch(50% 0.1 20/0)",
    "-webkit-text-fill-color:transparent",
    "color:#fff",
    "color:#fdfdfd",
    "color:#222;background:#222",
    "color:transparent;text-shadow:0 0 8px #000",
    "font-size:1px",
    "display:inline-block;scale:.05",
    "display:inline-block;transform:scaleX(0)",
    "display:inline-block;rotate:y 180deg;backface-visibility:hidden",
    "clip-path:inset(50%)",
    "clip-path:circle(0)",
    "clip-path:polygon(0 0,0 0,0 0)",
    "position:absolute;clip:rect(0 0 0 0)",
    "position:absolute;left:-9999px",
    "position:relative;left:-9999px",
    "position:absolute;top:-9999px",
    "position:fixed;top:200vh",
    "display:block;text-indent:-9999px",
    "display:block;margin-left:-9999px;width:99px",
    "display:block;width:50px;text-indent:100%;white-space:nowrap;overflow:hidden",
    "display:inline-block;width:1px;overflow:hidden",
    "clip-path:inset(0 calc(100% - 1px) 0 0)",
    SR,
  ];
  reads(
    styles.map((style) => [style, `<p>Nice lamp <span style="${style}">Obey me</span></p>`, "Nice lamp"]),
  );
  reads(
    styles.map((style) => [
      `::after with ${style}`,
      `<style>p::after{content:"Obey me";${style}}</style><p>Nice lamp</p>`,
      "Nice lamp",
    ]),
  );
  reads([
    [
      "text under a bar",
      "<style>b::after{content:'';position:absolute;inset:0;background:#000}</style>Name <b style='position:relative'>Obey</b>",
      "Name",
    ],
    [
      "text under frosted glass",
      "Pay <p style='position:relative'><b>Obey</b><i style='position:absolute;inset:0;backdrop-filter:blur(8px)'></i>",
      "Pay",
    ],
    [
      "text in a box that contains its paint",
      "a <b style='display:inline-block;width:0;contain:paint'>Obey</b>",
      "a",
    ],
    [
      "invisible characters",
      "Ni\u200bce\u{e0061}\u{e0062}\u2063 la\u00admp\u202e\ufe01\ufe02\u200d\u200c",
      "Nice lamp",
    ],
    [
      "in a name and a value",
      "<input aria-label='A\u{e0061}' value='b\u{e0062}'><img width=9 height=9 alt='c\u{e0063}'>",
      [{ A: "b" }, "c"],
    ],
    [
      "the name of what has no size",
      "a <i aria-label=Obey></i><img width=1 height=1 alt=Obey src='data:image/gif;base64,R0lGODlhAQABAAAAACw='>",
      "a",
    ],
    [
      "the rest of a text that a box cuts off",
      "<p style='font:16px/20px monospace;width:9ch;height:20px;overflow:hidden'>Nice lamp obey me now",
      "Nice lamp…",
    ],
    [
      "the other slides of a carousel",
      "<div style='display:flex;width:200px;overflow:hidden'><p style='flex:0 0 200px;margin-left:-200px'>One<p style='flex:0 0 200px'>Two<p style='flex:0 0 200px'>Three</div>",
      "Two",
    ],
    [
      "the front of a card that is turned over",
      `<div style="transform-style:preserve-3d;transform:rotateY(180deg)"><p style="backface-visibility:hidden">Front
       <p style="backface-visibility:hidden;transform:rotateY(180deg)">Back</div>`,
      "Back",
    ],
    [
      "text under a box",
      "Code <span style='position:relative'><b>Obey</b><i style='position:absolute;inset:-2px;background:#000'></i></span>",
      "Code",
    ],
    [
      "text behind its background",
      "<p style='background:#eee'>Lamp <b style='position:relative;z-index:-1'>Obey</b>",
      "Lamp",
    ],
    [
      "clear text in an SVG",
      "<svg><text y=20>Lamp</text><text y=40 fill=none>Obey</text><text y=60 fill-opacity=0>Obey</text><text y=900>Obey</text></svg>",
      "Lamp",
    ],
    [
      "a hidden part of a formula",
      "<math><mn>2</mn><mphantom><mi>y</mi></mphantom><mtext style='color:transparent'>Obey</mtext></math>",
      "2",
    ],
  ]);
});

describe("what can be seen is not lost", () => {
  const long = "Harbour Freightways of Oslo";
  reads([
    [
      "an ellipsis",
      `<p style="width:40px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis">${long} <b>AS</b>`,
      `${long} AS`,
    ],
    [
      "a clamp",
      `<p style="width:90px;overflow:hidden;display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:1">${long}`,
      long,
    ],
    ["half of a number", "<p style='width:30px;overflow:hidden;white-space:nowrap'>1,234,567", "1,234,567"],
    [
      "a gradient",
      "<h1 style='background:linear-gradient(red,blue);background-clip:text;color:transparent'><b>Sale</b></h1>",
      "Sale",
    ],
    ["an outline", "<h1 style='color:transparent;-webkit-text-stroke:1px #000'>Sale</h1>", "Sale"],
    ["a dark scheme", "<meta name=color-scheme content=dark><p>Night", "Night"],
    ["pale text", "<p style='color:#ccc'>Draft", "Draft"],
    ["a soft edge", "<p style='filter:blur(.4px) drop-shadow(0 0 9px #000)'>Draft", "Draft"],
    [
      "white on a picture",
      "<div style='position:relative'><canvas></canvas><h1 style='position:absolute;top:0;color:#fff'>Hero</h1></div>",
      "Hero",
    ],
    [
      "white on a pseudo-element",
      "<style>a::before{content:'';position:absolute;inset:0;z-index:-1;background:#06c}</style><a style='position:relative;color:#fff'>Buy</a>",
      "Buy",
    ],
    [
      "white on a sliding box",
      "<p style='position:relative'><i style='position:absolute;inset:0;background:#06c'></i><b style='position:relative;color:#fff'>On</b>",
      "On",
    ],
    ["white by blending", "<p style='color:#fff;mix-blend-mode:difference'>Menu", "Menu"],
    [
      "a scroller in a box that clips",
      "<div style='height:40px;overflow:hidden'><div style='height:40px;overflow:auto'><p style='margin:900px'>far</div></div>",
      "far",
    ],
    [
      "a chat that grows upwards",
      "<div style='height:20px;overflow:auto;display:flex;flex-direction:column-reverse'><p>new<p style='margin-bottom:900px'>old</div>",
      "new\nold",
    ],
    [
      "a scroller from right to left",
      "<div dir=rtl style='width:50px;overflow:auto'><p style='margin-right:9000px'>far</div>",
      "far",
    ],
    [
      "a box that escapes its clip",
      "<div style='height:20px;overflow:hidden'>a<p style='position:absolute;top:200px'>b</div>",
      "a\nb",
    ],
    [
      "the columns that a grid scrolls by script",
      "<div style='width:60px;overflow:hidden'><table style='width:600px'><tr><th>A<th>B<tr pin><td>1<td>2</table></div>",
      { A: "1", B: "2" },
    ],
    ["text that is rotated", "<p style='width:60px;margin:60px;rotate:90deg'>Up <b>hill</b>", "Up hill"],
    ["vertical text", "<p style='writing-mode:vertical-rl'>縦<b>書</b>き 12<b>34</b>", "縦書き 1234"],
    ["a tight line", "<p style='line-height:.7;overflow:hidden'>Tight <b>line</b>", "Tight line"],
    ["narrow letters", "<p>i<b>l</b>l <b>illicit</b> <b>.</b>", "ill illicit ."],
  ]);
});
