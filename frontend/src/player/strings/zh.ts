import type { Chinese } from "../../i18n/types";
import type en from "./en";

export default {
  play: "播放",
  playFromHere: "从这里播放",
  stop: "停止",
} satisfies Chinese<typeof en>;
