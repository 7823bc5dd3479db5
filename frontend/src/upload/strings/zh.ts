import type { Chinese } from "../../i18n/types";
import type en from "./en";

export default {
  chooseOrDrop: "选择文件，或把文件拖到这里",
  tooLarge: "“{{name}}”超过了 {{limit}} 的大小上限。",
  sending: "正在上传…",
  unsent: "有一段录音尚未发送",
  kept: "录于 {{moment}}。发送成功之前，它会一直保存在此浏览器中。",
  sendAgain: "重新发送",
  save: "保存到本机",
  discard: { title: "删除这段录音？", warning: "这段录音还没有发送，删除后无法找回。" },
} satisfies Chinese<typeof en>;
