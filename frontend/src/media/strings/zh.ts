import type { Chinese } from "../../i18n/types";
import type en from "./en";

export default {
  player: "录音",
  play: "播放",
  pause: "暂停",
  position: "播放进度",
  speed: "播放速度",
  fullScreen: "全屏",
  failed: "录音加载失败。",
  convertingSound: "正在处理录音…",
  convertingVideo: "视频正在转换，可以先听声音。",
  cancelled: "转换已取消。",
  removed: "这段录音已超过学校的保留期限，于 {{moment}} 清理，相关结果仍然保留。",
  convertAgain: "重新转换",
  open: "在新标签页中打开",
} satisfies Chinese<typeof en>;
