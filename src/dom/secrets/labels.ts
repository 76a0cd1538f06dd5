// Which labels call their value a secret, in the major languages.

/**
 * What a label promises. A `password` or a `phrase` of several words is secret whatever it looks like. The rest
 * have other meanings too, so in text the value must look the part: a `pin`, a `token`, a `key` or a `card` number.
 */
export type SecretKind = "password" | "phrase" | "pin" | "token" | "key" | "card";

// The patterns are for text that `normalize` has made: in lower case, with no accents or punctuation.
const PHRASE =
  /pass ?phrase|(seed|recovery|secret|backup) (phrase|words)|mnemonic|(ph|f)rase (de |di )?(passe|recupera|secret|semilla|seguridad|acces)\S*|wiederherstellungsphrase|(recovery|backup) codes|(сид|секретная|кодовая|парольная) фраза|助记词|助記詞|(パス|シード|リカバリー?)フレーズ/;
const PASSWORD = [
  "pass ?(words?|wd|codes?|key)|\\b(pwd|psk|[th]?otp|cv[cvn]|csc)\\b",
  "(api|private|access|secret|licen[cs]e|product|recovery|encryption|signing|master|app|auth\\w*|ssh|wi ?fi|network|security|stream|setup|subscription|account) ?keys?\\b",
  "(api|access|auth\\w*|bearer|refresh|session|secret|id|bot|csrf|personal|security) ?tokens?\\b|(client|app|api|shared|signing|webhook|jwt|consumer) ?secret",
  "(security|verif\\w*|auth\\w*|recovery|backup|sms|access|login|sign ?in|one ?time|two ?factor|[2m]fa|digit|reset|activation|unlock|door|card) ?(code|pin)\\b|(security|secret) answer",
  // Spanish, Portuguese, Italian, French and Romanian
  "contrasen\\w+|\\bsenhas?\\b|palavra passe|mots? de passe|parola d ordine|\\bparola\\b$|cryptogramme",
  "\\b(c[lh]aves?|llave|chiave|clef?) (de |da |di |d |del )?(la |l )?(api|acces|acess|secre|segre|priv|licen|segur|secur|sicur|recuper|wi ?fi|cifr|chiffr|dinam|tempor)\\w*",
  "\\bcod(igos?|ice|es?) (de |di |d |a )?(segur|secur|sicur|verific|acces|acess|recuper|autenti|authenti|secre|segre|un solo|uso unico|usage unique|connexion|respaldo|secours|confidenti)\\w*",
  "\\b(token|jeton) (de |di |d )(acces|acess|api|autenti|authenti)\\w*|secreto? (del? |du )?client\\w*",
  // German, Dutch and the Nordic languages
  "(pass|kenn)wort|wachtwoord|losenord|passord|adgangskode|kodeord|salasana|geheim(zahl|nummer|code)|prufnummer|prufziffer|zugriffstoken",
  "(sicherheits|bestatigungs|verifizierungs|zugangs|einmal|wiederherstellungs|beveiligings|verificatie|toegangs|sakerhets|sikkerhe[dt]s|engangs) ?[ck]ode?s?",
  "(api|geheimer?|privater?|prive|zugangs|zugriffs|lizenz|netzwerk) ?(schlussel|sleutel|nyckel|n.kkel|n.gle|avain)",
  // Central and eastern Europe, Turkey and south-east Asia
  "\\bhas[lł]o\\b|\\bheslo\\b|jelszo|lozink|\\bsifre|\\bparolan|kata (sandi|laluan)|mat khau|(klucz|klic|kunci|khoa) api|api (anahtar|klic|kulcs)\\S*",
  "\\bkode? (bezpiecz|weryfik|dostep|keamanan|verifikasi)\\S*|(guvenlik|dogrulama|bezpecnostni|overovaci) kod\\w*|\\bma (xac (minh|thuc|nhan)|bao mat)",
  "парол\\S*|(секретн|закрыт|приватн)\\S* ключ|api ключ|ключ (api|доступ\\S*)|токен доступ\\S*|код (подтвержд|безопасн|доступ|підтвердж|безпек|из)\\S*|(проверочн|одноразов|секретн)\\S* код|κωδικ\\S* (προσβασ|ασφαλ|επαληθ)\\S*|συνθηματικ\\S*",
  // Western and southern Asia
  "كلمة (ال)?(مرور|سر)|(الرقم|الرمز|المفتاح) السري|رمز (التحقق|الأمان|الدخول|المرور|عبور)|مفتاح api|گذرواژه|پاس ورڈ|סיסמ[הא]|קוד (אימות|אבטחה|סודי)|מפתח api",
  "पासवर्ड|ओटीपी|(सुरक्षा|सत्यापन) कोड|कुंजी|পাসওয়ার্ড|கடவுச்சொல்|รหัส(ผ่าน|ยืนยัน|ความปลอดภัย)",
  // Eastern Asia
  "密[码碼钥鑰]|[秘私金][钥鑰]|口令|(验证|驗證|安全|校验|动态|認證)[码碼]|令牌|パス(ワード|コード)|暗証番号|秘密鍵|シークレット|アクセス(キー|トークン)|api ?(キー|키)|(認証|確認|セキュリティー?) ?コード",
  "비밀 ?(번호|키)|암호(?!화)|패스워드|(인증|보안) ?(번호|코드)|(액세스|시크릿) ?(키|토큰)",
].join("|");
const PIN =
  /\b(pin|nip|tan|puk|[2m]fa|your code)( ?([ck]ode?|number|no))?$|^(cod\w+|kod) pin\b|пин( код)?$|pin ?(码|碼|コード)$/;
const TOKEN =
  /\b(token|jeton|secrets?|pw|credentials?|authorization|secreto|segredo|geheimnis)$|(^|(user|db|smtp|mail|admin|root|new|old|tu|su|nueva) )(passe?|clave)$|токен$|секрет$|トークン$|토큰$/;
const CARD =
  /\b(card|cc) ?(num\w*|no)\b|(credit|debit) ?card|(numero|num|n) (de |da |do |della |di )?(la )?(tarjeta|cart\w+)|ka+rt\w* ?num\w+|numer karty|номер карт\S*|卡[号號]|カード番号|카드 ?번호|رقم البطاقة/;
/** After one of these words, the label is about the secret, and its value is something else. */
const ABOUT =
  /^s? ?(name|id|hint|polic|length|strength|last|chang|updat|expir|creat|age\b|count|type|status|reset|requir|rule|manag|protect|usage|limit|prefix|scope|owner|label|descr|url|sent|enabled|help|less|recovery|auth|min|max|histor|rotat)/;
export const MAX_LABEL_LENGTH = 60;

/** Accents go from Latin and Greek letters only, since other scripts need their marks. */
export const normalize = (text: string): string =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .normalize("NFKD")
    .replace(/(?<![\u0400-\u04ff])[\u0300-\u036f]+/g, "")
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim();

const STRONG = new RegExp(`(${PHRASE.source})|${PASSWORD}`);

/** Whether text speaks of a password, a key or a code anywhere. */
export const mentionsSecret = (text: string): boolean => STRONG.test(normalize(text));

/** What a field's label or name, of any length, says that it holds. */
export function secretKindIn(label: string): SecretKind | undefined {
  const words = normalize(label);
  const strong = STRONG.exec(words.replace(/(\D)\d+\b/g, "$1"));
  if (strong) {
    const rest = strong.input.slice(strong.index + strong[0].length);
    if (!ABOUT.test(rest)) return strong[1] ? "phrase" : "password";
  }
  if (CARD.test(words)) return "card";
  // A remark in brackets, a number or a word for the field itself does not change what it holds.
  const core = normalize(label.replace(/\(.*?\)/g, "")).replace(
    /( ?(\d+|\b(input|field|value|again|confirm\w*)))+$/,
    "",
  );
  return PIN.test(core) ? "pin" : TOKEN.test(core) ? "token" : /\bkey$/.test(core) ? "key" : undefined;
}

/** The same for text that may be no label at all. A label is short, and is no sentence, question or piece of code. */
export function secretKindOf(text: string): SecretKind | undefined {
  if (text.length > MAX_LABEL_LENGTH || /[.!?。]$|^!|\w\(|(\s\S+){7}/.test(text)) return undefined;
  return secretKindIn(text);
}
