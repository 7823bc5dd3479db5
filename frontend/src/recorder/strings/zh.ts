import type { Chinese } from "../../i18n/types";
import type en from "./en";

export default {
  check: "检查麦克风",
  endCheck: "结束检查",
  asking: "正在等待麦克风…",
  livePitch: "实时音高",
  againstWritten: "你的音高与谱面音符的对照",
  level: "麦克风音量",
  levels: { quiet: "声音太小，请靠近一些", good: "音量合适", loud: "声音太大，请离远一些" },
  obstacles: {
    refused: {
      title: "麦克风权限被拒绝",
      advice:
        "请点按地址栏旁的图标，允许本网站使用麦克风，然后重试。如果仍然不行，请在系统设置中为浏览器开启麦克风权限。也可以直接上传录音。",
    },
    missing: { title: "没有找到麦克风", advice: "请连接麦克风或耳机后重试，也可以直接上传录音。" },
    busy: {
      title: "麦克风无法启动",
      advice: "请结束通话、关闭其他正在录音的应用后重试，也可以直接上传录音。",
    },
    insecure: {
      title: "当前网址无法使用麦克风",
      advice: "浏览器只允许以 https:// 开头的网址录音。请向老师索取该网址，也可以直接上传录音。",
    },
    wechat: {
      title: "无法在微信中录音",
      advice: "请点按右上角的“···”，选择“在浏览器打开”，也可以直接上传录音。",
    },
    unsupported: {
      title: "当前浏览器不支持录音",
      advice: "请改用新版 Chrome、Edge、Firefox 或 Safari 打开本页，也可以直接上传录音。",
    },
  },
} satisfies Chinese<typeof en>;
