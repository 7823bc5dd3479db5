import type { Chinese } from "../../i18n/types";
import type en from "./en";

export default {
  title: "你的存储空间",
  used: "已用 {{used}}，共 {{quota}}",
  unlimited: "已用 {{used}}，不限容量",
  counted: "作业录音、哼唱和未传完的文件都计算在内。",
  free: "清理空间",
  practice: "练习录音（从大到小）",
  advice: "已提交的作业不能删除。如果空间仍然不够，请告诉老师。",
  none: "没有可以删除的练习录音。",
  deleteOf: "删除：{{title}}，{{moment}}",
  hums: "哼唱记录可以在“哼唱”页面删除",
  quota: {
    title: "每名学生的存储空间",
    advice:
      "超出限额的上传会被拒绝，录音会留在学生的浏览器里，腾出空间后可再上传。调低限额不会删除任何内容。教师不受限制。",
    field: "限额（GB）",
    placeholder: "不限",
  },
  retention: {
    title: "录音保留期限",
    advice:
      "学生的录音和视频可以到期自动清理。成绩、评测结果和评语都会保留；教师的录音、待批改的作业和进行中研究的测试也不会被清理。",
    field: "保留天数",
    hint: "至少 30 天。留空则永久保留。",
    placeholder: "永久保留",
    review: "查看影响并保存",
    off: "录音将永久保留。",
    on: "录音保留 {{days}} 天后清理。",
    confirm: "清理超过 {{days}} 天的录音？",
    recordings: "即将清理的录音",
    freed: "可腾出的空间",
    choirs: "由这些录音合成的虚拟合唱",
    warning: "清理将在约 20 分钟内开始，之后到期的录音也会陆续清理。清理后只能通过备份恢复。",
    turnOn: "清理过期录音",
  },
} satisfies Chinese<typeof en>;
