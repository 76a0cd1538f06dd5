import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { Censor, NUMBER_LEFT_OUT, WITHHELD } from "../../src/dom/secrets/censor.js";
import { secretKindOf } from "../../src/dom/secrets/labels.js";
import { findNumbers } from "../../src/dom/secrets/numbers.js";

const labels = (text) => text.split(/\s*[|\n]\s*/).filter(Boolean);
/** The secret is between ⟦ and ⟧. */
function assertCuts(censor, texts, mark = WITHHELD) {
  const cut = texts.map((text) => censor.text(text.replace(/[⟦⟧]/g, "")));
  assert.deepEqual(
    cut,
    texts.map((text) => text.replace(/⟦.*?⟧/gs, mark)),
  );
}

test("a label names a secret in the major languages", () => {
  const secret =
    labels(`Password | New password (again) | Wi-Fi key | API Key | apiKey | client_secret | AWS_SECRET_ACCESS_KEY
    Personal access token | One-time code | Backup codes | CVV2 | Seed phrase | Password for the mail account | ＰＡＳＳＷＯＲＤ
    Contraseña actual | Código de seguridad | Clave de API | Clave secreta | Frase de recuperación | Código de verificación
    Mot de passe | Clé API | Clé d’API | Code de sécurité | Cryptogramme visuel | Phrase secrète | Jeton d'accès
    Senha | Palavra-passe | Chave de API | Código de segurança | Codice di sicurezza | Chiave API | Parolă
    Passwort | Kennwort | Einmalpasswort | API-Schlüssel | Sicherheitscode | Bestätigungscode | Wachtwoord | API-sleutel
    Lösenord | Adgangskode | Salasana | Hasło | Klucz API | Kod weryfikacyjny | Heslo | Jelszó | Şifre | ŞİFRE | API anahtarı | Güvenlik kodu
    Пароль | Секретный ключ | API-ключ | Код подтверждения | Код безпеки | Κωδικός πρόσβασης
    كلمة المرور | كلمة السر | رمز التحقق | رمز الأمان | رمز عبور | סיסמה | पासवर्ड | सत्यापन कोड | পাসওয়ার্ড | รหัสผ่าน
    Kata sandi | Kunci API | Mật khẩu | Mã xác minh | 密码 | 密碼 | API 密钥 | 验证码 | パスワード | APIキー | 暗証番号 | 認証コード | 비밀번호 | 인증번호 | API 키`);
  assert.deepEqual(
    secret.filter((label) => !/password|phrase/.test(secretKindOf(label))),
    [],
  );
});

test("other labels do not", () => {
  const ordinary =
    labels(`Passengers | Secretary | Secret Santa | Compass | Shipping | Pinned | Boarding pass | Key account | Token count
    Password hint | Password last changed | Password strength | API key name | Forgot your password? | Passwordless
    Postal code | Country code | Código postal | Palabra clave | Code promo | Parola chiave | Schlüsselwort | 邮政编码 | 암호화`);
  assert.deepEqual(ordinary.filter(secretKindOf), []);
});

test("a secret in text is cut out whole", () => {
  assertCuts(new Censor(), [
    "Temporary password: ⟦tr0ub4dor⟧",
    "Passphrase: ⟦correct horse battery staple⟧",
    "User: ana, password: ⟦blue sky⟧, role: admin",
    "Contraseña: ⟦girasol⟧\nUsuario: ana",
    "密码：⟦marigold⟧",
    "DB_HOST=db DB_PASSWORD=⟦a#b⟧ PORT=1",
    "STRIPE_KEY=⟦a81f03c2d9⟧",
    "GITHUB_TOKEN=⟦abc⟧",
    'db.password = "⟦two; words⟧";',
    '{"user":"ana","password":"⟦a\\"b⟧","pin":⟦4821⟧,"port":1}',
    "{'api_key': '⟦abc⟧'}",
    '{"credentials": {"user": "ana", "passwords": ⟦["a", "b"]⟧}}',
    "password: ⟦|\n  two words\n  more⟧\nport: 5",
    "<password>⟦marigold⟧</password>",
    "Server=db;Password=⟦marigold⟧;Database=shop",
    "https://example.com/?api_key=⟦abc123⟧&page=2",
    "postgres://ana:⟦marigold⟧@db/shop",
    "mysql --password ⟦marigold⟧ shop",
    "Authorization: ⟦Bearer a81f03c2d9⟧",
    "Use ⟦ghp_" + "a1".repeat(18) + "⟧ for now",
    "-----BEGIN RSA PRIVATE KEY-----\n⟦MIIB\nAAAA⟧\n-----END RSA PRIVATE KEY-----",
    "Your temporary password is ⟦xKqPzLmw⟧.",
    "The password is “⟦marigold⟧”.",
    "Your passphrase is ⟦correct horse battery staple⟧.",
    "Your verification code is ⟦918 273⟧.",
    "Tu código de verificación es ⟦918273⟧",
    "您的验证码是⟦918273⟧，请勿泄露",
    "Your PIN ⟦4821⟧ works today",
    "⟦5512⟧ is your sign-in code",
    "Paid with ⟦4111 1111 1111 1111⟧ 12 29",
  ]);
});

test("ordinary text stays", () => {
  assertCuts(new Censor(), [
    "A password is required",
    "Your password is too short",
    "How to reset your password when you lose it: open Settings and choose Security.",
    "password: string;",
    '"password": null',
    "max_tokens=4096",
    "Primary key: customer_id",
    "Token: Ethereum",
    "Pin 3 posters to the wall",
    "Password changed: 2026-03-14",
    "Order 4111111111111112 of 2026-03-14 came to 1,234,567.89",
    "EAN 4006381333932, IMEI 356938035643809, π 3.4111111111111111",
  ]);
});

const NUMBERS = [
  "Paid with ⟦4111 1111 1111 1111⟧ 12 29",
  "⟦3782-822463-10005⟧.",
  "2025 ⟦5555\u00a05555\u00a05555\u00a04444⟧",
  "⟦４１１１１１１１１１１１１１１１⟧",
  "to ⟦DE89 3704 0044 0532 0130 00⟧ by Friday",
  "⟦gb82west12345698765432⟧, thanks",
  "⟦078-05-1120⟧",
  "⟦AB 12 34 56 C⟧",
  "⟦12345678Z⟧",
  "⟦12.345.678-5⟧",
  "Account no.: ⟦00123456⟧ is open",
  "Passport number ⟦X1234567⟧",
];

test("card, account and identity numbers are left out as people write them, or kept", () => {
  assertCuts(new Censor(findNumbers), NUMBERS, NUMBER_LEFT_OUT);
  assertCuts(new Censor(findNumbers), [
    "Call +44 20 7946 0958",
    "Account: 2026-03-14",
    "GB82 WEST 1234 5698 7654 33",
  ]);
  assertCuts(
    new Censor(() => []),
    NUMBERS.map((text) => text.replace(/[⟦⟧]/g, "")),
  );
  assert.equal(new Censor(findNumbers).text("078051120", "SSN"), NUMBER_LEFT_OUT);
  assert.equal(new Censor(findNumbers).text("2500000", "Seats"), "2500000");
});

test("a card is found in any text, however it is grouped", () => {
  const digits = fc.array(fc.integer({ min: 0, max: 9 }), { minLength: 14, maxLength: 14 });
  const separator = fc.constantFrom("", " ", "-", "\u2011", "\u2013", ".", " - ");
  fc.assert(
    fc.property(digits, separator, fc.string(), fc.string(), (middle, gap, before, after) => {
      const body = [4, ...middle];
      const doubled = [0, 2, 4, 6, 8, 1, 3, 5, 7, 9];
      const sum = body.reduce((total, digit, at) => total + (at % 2 ? digit : doubled[digit]), 0);
      const card = [...body, (10 - (sum % 10)) % 10].join("").match(/.{4}/g).join(gap);
      assert.ok(!new Censor().text(`${before} ${card} ${after}`).includes(card));
    }),
    { seed: 8, numRuns: 300 },
  );
});
