/** Text with `{name}` gaps, or one such text for each plural form of `{count}`. */
export type Message = string | ({ other: string } & Partial<Record<Intl.LDMLPluralRule, string>>);

export type Messages = Record<string, Message | undefined>;

/** Every string of an English set, in another language. */
export type Translation<English> = Record<keyof English, Message>;
