import type { Chinese } from "../../i18n/types";
import type en from "./en";

export default {
  tabs: { tracks: "舞曲", vocabularies: "标签集", lessons: "课堂录音", styles: "舞种表" },
} satisfies Chinese<typeof en>;
