import type { translation } from "./en";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof translation; notices: Record<string, string> };
  }
}

/** The keys of the English strings, less the singular forms that Chinese does not have. */
export type Chinese<English> = {
  [Key in keyof English as Key extends `${string}_one` ? never : Key]: English[Key] extends string
    ? string
    : Chinese<English[Key]>;
};
