import type { Chinese } from "../../i18n/types";
import type en from "./en";

export default {
  begin: "开始打节奏",
  task: "任务",
  tasks: {
    read: { name: "看谱打节奏", advice: "预备拍之后打出这条节奏，不评音高。" },
    echo: { name: "听后模仿", advice: "先听，听几遍都可以；预备拍之后把节奏模仿出来。" },
  },
  by: "方式",
  ways: { any: "方式不限", tap: "点击", sound: "拍手或念读" },
  click: "预备拍之后继续响节拍器",
  withClick: "带节拍器",
  countInOnly: "只有预备拍",
  listen: "听节奏",
  stop: "停止",
  go: "开始",
  soundAdvice: "预备拍之后拍手、敲桌或念“哒”。不必戴耳机。",
  pad: {
    start: "开始",
    countIn: "预备拍之后，在这里点击",
    tap: "点击",
    keys: "点这里，或按空格键",
  },
  delay: {
    measure: "校准延迟",
    known: "延迟 {{ms}} 毫秒",
    title: "本设备的延迟",
    how: {
      tap: "先听四拍，再对准后面的八拍点击。",
      sound: "先听四拍，再对准后面的八拍拍手。",
    },
    result: "延迟为 {{ms}} 毫秒，今后评测时会自动扣除。更换耳机后请重新校准。",
    few: "收到的次数太少。请再试一次，每拍一下。",
    uneven: "不够均匀，无法校准。请再试一次，每拍一下。",
    again: "重新校准",
    done: "完成",
    unmeasured: "设备延迟尚未校准，因此没有评判是否整体抢拍或拖拍。",
  },
  pattern: {
    label: "或自动生成节奏",
    level: "级别",
    levels: {
      "1": "四分与二分音符",
      "2": "八分音符",
      "3": "休止符",
      "4": "十六分音符",
      "5": "附点",
      "6": "切分",
      "7": "三连音",
      "8": "八六拍",
    },
    length: "长度",
    bars: "{{bars}} 小节",
    use: "用这条节奏",
    another: "换一条",
  },
} satisfies Chinese<typeof en>;
