import { Link, useLocation, useResolvedPath } from "react-router";
import classes from "./TabLinks.module.css";
import { useStrayFocus } from "./useStrayFocus";

interface Tab {
  /** Of a child route, or "" for the index. */
  path: string;
  label: string;
  /** Child routes with no tab of their own, which are reached from this one. */
  holds?: readonly string[];
}

/** Tabs that are a page's child routes. */
export function TabLinks({ label, tabs }: { label: string; tabs: readonly Tab[] }) {
  const frame = useResolvedPath(".").pathname;
  const open = useLocation().pathname.slice(frame.length).replaceAll("/", "");
  const current = useStrayFocus<HTMLAnchorElement>(open);
  return (
    <nav className={classes.tabs} aria-label={label}>
      {tabs.map(({ path, label, holds }) => {
        const isCurrent = path === open || holds?.includes(open);
        return (
          <Link
            key={path}
            ref={isCurrent ? current : undefined}
            to={path || "."}
            aria-current={isCurrent ? "page" : undefined}
            preventScrollReset
          >
            {label}
          </Link>
        );
      })}
    </nav>
  );
}
