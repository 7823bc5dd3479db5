import { AudioLines, CircleUserRound, LibraryBig, UsersRound, type LucideIcon } from "lucide-react";
import type { Role } from "../api/types";
import type strings from "./strings/en";

interface Section {
  name: keyof typeof strings.sections;
  path: string;
  /** The addresses that belong to this section. */
  pattern: RegExp;
  icon: LucideIcon;
  /** Who sees it; everyone when absent. The server enforces the same rule. */
  roles?: Role[];
}

const SECTIONS: Section[] = [
  { name: "hum", path: "/", pattern: /^\/($|searches\/)/, icon: AudioLines },
  { name: "library", path: "/library", pattern: /^\/library/, icon: LibraryBig },
  {
    name: "users",
    path: "/users",
    pattern: /^\/users/,
    icon: UsersRound,
    roles: ["administrator"],
  },
  { name: "account", path: "/account", pattern: /^\/account/, icon: CircleUserRound },
];

export function sectionsFor(role: Role): Section[] {
  return SECTIONS.filter((section) => section.roles?.includes(role) ?? true);
}
