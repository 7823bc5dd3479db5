import type { Chinese } from "../../i18n/types";
import type en from "./en";

export default {
  kind: "记谱法",
  jianpu: "简谱",
  staff: "五线谱",
  music: "乐谱。",
  opening: "1={{key}}，{{metre}} 拍",
  selectHelp: "用方向键移动，按空格键先选起始小节、再选结束小节，按 Esc 键取消选择。",
  noteHelp: "用方向键在音符间移动，按回车键选定。",
  bar: "第 {{position}} 小节。",
  selected: "已选第 {{first}} 至 {{last}} 小节。",
  bars: "第 {{first}}–{{last}} 小节",
  portion: "显示的小节",
  cannotDraw: "这首曲目无法显示为五线谱，请改用简谱查看。",
} satisfies Chinese<typeof en>;
