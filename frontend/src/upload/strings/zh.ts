import type { Chinese } from "../../i18n/types";
import type en from "./en";

export default {
  chooseOrDrop: "选择文件，或把文件拖到这里",
  tooLarge: "“{{name}}”超过了 {{limit}} 的大小上限。",
  sending: "正在上传…",
  waiting: "正在等待网络，恢复后会自动继续上传。",
  serverFull: "服务器的存储空间已满，请告诉老师。腾出空间后会自动继续上传。",
  freeRoom: "清理空间",
  progress: "上传进度",
  amount: "{{sent}} / {{total}}",
  choose: "选择文件",
  record: "录音",
  startRecording: "开始录音",
  stopRecording: "停止录音",
  remove: "移除“{{name}}”",
  removeRecording: "移除",
  recordingLimits: "支持音频或视频，最长 {{minutes}} 分钟，最大 {{size}}。",
  documentLimits: "支持 PDF 或照片，每个最大 {{size}}，像素不超过 {{megapixels}} MP。",
  onItsWay: "录音正在发送",
  volatile: "此浏览器无法保存这段录音。发送完成前请不要关闭本页，或先保存到本机。",
  unsent: "有一段录音尚未发送",
  kept: "录于 {{moment}}。发送成功之前，它会一直保存在此浏览器中。",
  sendAgain: "重新发送",
  save: "保存到本机",
  answer: {
    onItsWay: "正在发送作答",
    unsent: "有一份作答尚未发送",
    discard: { title: "删除这份作答？" },
  },
  discard: { title: "删除这段录音？", warning: "这段录音还没有发送，删除后无法找回。" },
} satisfies Chinese<typeof en>;
