import type { Chinese } from "../../i18n/types";
import type en from "./en";

export default {
  unread: "{{count}} 条未读",
  sections: {
    homework: "作业",
    classes: "班级",
    inbox: "消息",
    school: "学校",
    hum: "哼唱",
    library: "曲库",
    guzheng: "古筝",
    studies: "教研",
    users: "用户",
    account: "我的",
  },
  navigation: "主导航",
  demo: "演示模式：这里的学校、师生和歌声均为虚构。",
  skipToContent: "跳到正文",
  language: "语言",
  loading: "正在加载",
  cancel: "取消",
  close: "关闭",
  delete: "删除",
  save: "保存",
  saved: "已保存。",
  tryAgain: "重试",
  goHome: "回到首页",
  nextPage: "下一页",
  previousPage: "上一页",
  nothingFound: "没有找到与“{{q}}”相关的内容。",
  leaving: {
    title: "不保存就离开？",
    stay: "留在此页",
    leave: "离开",
  },
  notFound: { title: "页面不存在", advice: "内容可能已被删除，或者网址有误。" },
  crash: {
    title: "页面出错了",
    advice: "重新加载通常就能恢复，尚未发送的录音不会丢失。",
    reload: "重新加载",
  },
  problems: {
    network: "无法连接到 MusEd，请检查网络后重试。",
    server: "服务器未能处理此请求（错误 {{status}}），请稍后重试。",
    unexpected: "出了点问题，请刷新页面后重试。",
  },
} satisfies Chinese<typeof en>;
