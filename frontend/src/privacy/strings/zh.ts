import type { Chinese } from "../../i18n/types";
import type en from "./en";

export default {
  yourData: "你的数据",
  contents: "一个 zip 文件，包含你的账号信息、班级、成绩、评语、搜索记录和录音。",
  download: "下载我的数据",
  erase: "彻底删除该学生…",
  eraseTitle: "彻底删除“{{name}}”？",
  consequences:
    "这会删除该账号及其在所有班级中的录音、成绩、评语和日志，且无法撤销。系统只保留一条“你删除过一名学生”的记录。",
  copies: "此前的备份和已下载的文件不受影响。如果想保留作业，请改为停用账号。",
  confirm: "输入 {{username}} 以确认",
  eraseForGood: "彻底删除",
} satisfies Chinese<typeof en>;
