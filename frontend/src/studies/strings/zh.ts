import type { Chinese } from "../../i18n/types";
import type en from "./en";

export default {
  tabs: { cohorts: "学情", experiments: "教学实验", surveys: "问卷" },
} satisfies Chinese<typeof en>;
