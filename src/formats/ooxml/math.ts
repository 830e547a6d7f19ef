// Office's equations (OMML) as LaTeX.
import { attribute, child, childrenOf, type XmlElement } from "./tree.ts";

/** Pairs of a sign and its command. */
function commands(pairs: string): Map<string, string> {
  return new Map(pairs.trim().split(/\s+/).map((pair) => [pair[0], `\\${pair.slice(1)}`]));
}

const SIGNS = commands(`
  αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho
  σsigma τtau υupsilon ϕphi φvarphi χchi ψpsi ωomega ΓGamma ΔDelta ∆Delta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega
  ∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ⋃bigcup ⋂bigcap ⋁bigvee ⋀bigwedge ∞infty ∂partial ∇nabla ±pm ∓mp ×times
  ÷div ⋅cdot ·cdot ∙cdot ∘circ ≤le ≥ge ≠ne ≈approx ≡equiv ∼sim ≅cong ∝propto ≪ll ≫gg ∈in ∉notin ⊂subset ⊆subseteq
  ⊃supset ⊇supseteq ∪cup ∩cap ∅emptyset ∀forall ∃exists ¬neg ∧wedge ∨vee ⊕oplus ⊗otimes →to ←leftarrow ↔leftrightarrow
  ⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow ↦mapsto …ldots ⋯cdots ⋮vdots ⋱ddots ℏhbar ℓell ⊥perp ∥parallel ∠angle
  ⟨langle ⟩rangle 〈langle 〉rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ‖| {{ }} %% ## $$ __ \\backslash`);
const ACCENTS = commands(`\u0300grave \u0301acute \u0302hat \u0303tilde \u0304bar \u0305bar \u0306breve \u0307dot
  \u0308ddot \u030ccheck \u20d7vec ⏞overbrace ⏟underbrace`);
const ALPHABETS = new Map([["double-struck", "\\mathbb"], ["script", "\\mathcal"], ["fraktur", "\\mathfrak"]]);
const FUNCTION = /^((arc)?(sin|cos|tan)|(sin|cos|tan|cot)h|cot|sec|csc|log|ln|exp|lim|min|max|sup|inf|det|gcd|arg)$/;

export function latex(element: XmlElement): string {
  return tidied(convert(element));
}

/** A command is written with a space after it, which only a letter needs. */
export function tidied(source: string): string {
  return source.replace(/\s+/g, " ").replace(/(\\[a-zA-Z]+) (?![a-zA-Z])/g, "$1").trim();
}

/** Text with its signs as commands. */
export function signs(text: string): string {
  return text.replace(/[^a-zA-Z\d]/g, (sign) => SIGNS.has(sign) ? `${SIGNS.get(sign)} ` : sign === "−" ? "-" : sign)
    .replace(/[\u200b\u2061-\u2064]/g, "");
}

function convert(element: XmlElement | undefined): string {
  if (!element) return "";
  const part = (name: string): string => convert(child(element, name));
  const all = (name: string): string[] => childrenOf(element, name).map(convert);
  const setting = (name: string): string | undefined => attribute(child(element, `${element.name}Pr`, name), "m:val");
  const script = (mark: string, name: string): string => {
    const text = part(name);
    return text && `${mark}{${text}}`;
  };
  const scripts = (): string => script("_", "m:sub") + script("^", "m:sup");
  const base = (): string => {
    const text = part("m:e");
    return /^(.|\\[a-zA-Z]+ ?)$/u.test(text) ? text : `{${text}}`;
  };

  switch (element.name) {
    case "m:r":
      return run(element);
    case "w:del":
      return `\\cancel{${element.children.map(convert).join("")}}`;
    case "m:f": {
      const [above, below] = [part("m:num"), part("m:den")];
      if (setting("m:type") === "noBar") return `{${above}\\atop ${below}}`;
      return setting("m:type") === "lin" ? `{${above}}/{${below}}` : `\\frac{${above}}{${below}}`;
    }
    case "m:sSub":
    case "m:sSup":
    case "m:sSubSup":
      return base() + scripts();
    case "m:sPre":
      return `{}${scripts()}${base()}`;
    case "m:rad": {
      const degree = part("m:deg");
      return `\\sqrt${degree && `[${degree}]`}{${part("m:e")}}`;
    }
    case "m:nary":
      return `${signs(setting("m:chr") ?? "∫")}${scripts()}{${part("m:e")}}`;
    case "m:d": {
      const fence = (name: string, usual: string): string => signs(setting(name) ?? usual) || ".";
      const inside = all("m:e").join(signs(setting("m:sepChr")?.slice(0, 2) ?? "|"));
      return `\\left${fence("m:begChr", "(")}${inside}\\right${fence("m:endChr", ")")}`;
    }
    case "m:func":
      return `${part("m:fName")}{${part("m:e")}}`;
    case "m:limLow":
    case "m:limUpp": {
      const [text, limit] = [part("m:e"), part("m:lim")];
      const low = element.name === "m:limLow";
      if (/^\\(lim|m(in|ax)|sup|inf|(under|over)brace)\b/.test(text)) return `${text}${low ? "_" : "^"}{${limit}}`;
      return `\\${low ? "under" : "over"}set{${limit}}{${text}}`;
    }
    case "m:acc":
    case "m:groupChr": {
      const sign = setting("m:chr") ?? (element.name === "m:acc" ? "\u0302" : "⏟");
      const side = element.name === "m:acc" || setting("m:pos") === "top" ? "over" : "under";
      return `${ACCENTS.get(sign) ?? `\\${side}set{${signs(sign)}}`}{${part("m:e")}}`;
    }
    case "m:bar":
      return `\\${setting("m:pos") === "top" ? "over" : "under"}line{${part("m:e")}}`;
    case "m:borderBox":
      return `\\boxed{${part("m:e")}}`;
    case "m:m":
      return `\\begin{matrix}${all("m:mr").join("\\\\ ")}\\end{matrix}`;
    case "m:mr":
      return all("m:e").join("&");
    case "m:eqArr": {
      const rows = all("m:e");
      return rows.length === 1 ? rows[0] : `\\begin{aligned}${rows.join("\\\\ ")}\\end{aligned}`;
    }
    case "m:oMathPara":
      return all("m:oMath").join("\\\\ ");
    default:
      return element.name.endsWith("Pr") ? "" : element.children.map(convert).join("");
  }
}

function run(element: XmlElement): string {
  const text = childrenOf(element, "m:t").map((each) => each.text).join("");
  if (!text) return element.children.map((each) => each.name.endsWith("Pr") ? "" : inner(each)).join("");
  if (FUNCTION.test(text)) return `\\${text} `;
  if (child(element, "m:rPr", "m:nor")) return `\\text{${text.replace(/[{}$%#_]/g, "\\$&")}}`;
  const alphabet = ALPHABETS.get(attribute(child(element, "m:rPr", "m:scr"), "m:val") ?? "");
  return alphabet ? `${alphabet}{${signs(text)}}` : signs(text);
}

/** A tracked change lies inside the run that it changes. */
function inner(change: XmlElement): string {
  const text = run(change);
  return text && change.name === "w:del" ? `\\cancel{${text}}` : text;
}
