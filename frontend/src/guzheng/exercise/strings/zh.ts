import type { Chinese } from "../../../i18n/types";
import type en from "./en";

export default {
  tuning: "定弦",
  ownTuning: "按乐谱的调",
  tuningAdvice: "指古筝怎样定弦，不会给乐谱移调。",
  tune: "按 {{key}} 调弦",
  film: "声音听不出用的是哪个手指。请拍下双手并上传视频，方便老师看手型。",
  heard: "听到的技法：{{techniques}}",
  weak: "需要加强：低于 60%",
  noneWeak: "没有低于 60% 的指标。",
  all: "全部指标",
  drill: "去练习",
  drillFor: "去练习：{{name}}",
  notTheFinger:
    "各指法的百分比，是应当用该指法的音里弹对了多少。声音听不出用的是哪个手指，这要由老师看视频评定。",
  groups: {
    stroke: "单指指法",
    figure: "组合指法",
    pitch: "音高",
    rhythm: "节奏",
    technique: "技法",
    hand: "手型与用指",
  },
} satisfies Chinese<typeof en>;
