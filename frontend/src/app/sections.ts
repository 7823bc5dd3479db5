import {
  Activity,
  AudioLines,
  ChartNoAxesCombined,
  CircleUserRound,
  Footprints,
  GraduationCap,
  Inbox,
  LibraryBig,
  NotebookPen,
  School,
  UsersRound,
  type LucideIcon,
} from "lucide-react";
import { TEACHING } from "../accounts/session";
import type { Role } from "../api/types";
import { GuzhengIcon } from "../guzheng/GuzhengIcon";
import type strings from "./strings/en";

interface Section {
  name: keyof typeof strings.sections;
  path: string;
  /** The addresses that belong to this section. */
  pattern: RegExp;
  icon: LucideIcon;
  /** Who sees it; everyone when absent. The server enforces the same rule. */
  roles?: Role[];
  /** A phone has room for five tabs, and reaches this section from the account page. */
  overflow?: true;
}

const OFFICE: Pick<Section, "roles" | "overflow"> = { roles: ["administrator"], overflow: true };

const SECTIONS: Section[] = [
  {
    name: "homework",
    path: "/homework",
    pattern: /^\/(homework|classes|progress|voice)/,
    icon: NotebookPen,
    roles: ["student"],
  },
  {
    name: "classes",
    path: "/classes",
    pattern: /^\/(classes|assignments|marking)/,
    icon: GraduationCap,
    roles: TEACHING,
  },
  { name: "hum", path: "/", pattern: /^\/($|searches\/|transcriptions)/, icon: AudioLines },
  { name: "library", path: "/library", pattern: /^\/library/, icon: LibraryBig },
  { name: "guzheng", path: "/guzheng", pattern: /^\/guzheng/, icon: GuzhengIcon, overflow: true },
  {
    name: "studies",
    path: "/studies",
    pattern: /^\/studies/,
    icon: ChartNoAxesCombined,
    roles: TEACHING,
    overflow: true,
  },
  {
    name: "dance",
    path: "/dance",
    pattern: /^\/dance/,
    icon: Footprints,
    roles: TEACHING,
    overflow: true,
  },
  { name: "inbox", path: "/inbox", pattern: /^\/inbox/, icon: Inbox },
  { name: "users", path: "/users", pattern: /^\/users/, icon: UsersRound, ...OFFICE },
  { name: "school", path: "/school", pattern: /^\/school/, icon: School, ...OFFICE },
  { name: "status", path: "/status", pattern: /^\/status/, icon: Activity, ...OFFICE },
  { name: "account", path: "/account", pattern: /^\/account/, icon: CircleUserRound },
];

export function sectionsFor(role: Role): Section[] {
  return SECTIONS.filter((section) => section.roles?.includes(role) ?? true);
}
