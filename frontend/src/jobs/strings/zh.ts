import type { Chinese } from "../../i18n/types";
import type en from "./en";

export default {
  queued: "正在排队…",
  running: "正在处理…",
  cancelled: "已取消。",
  progress: "进度",
} satisfies Chinese<typeof en>;
