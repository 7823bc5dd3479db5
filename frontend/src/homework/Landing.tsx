import { Navigate, Outlet, useLocation } from "react-router";
import { useUser } from "../accounts/session";
import { Waiting } from "../app/Loaded";
import { useClasses } from "../classrooms/classes";

/** Whoever has a class and arrives at the front door is shown their work. A link inside MusEd is obeyed. */
export function Landing() {
  return useLocation().key === "default" ? <ByClasses /> : <Outlet />;
}

function ByClasses() {
  const isStudent = useUser().role === "student";
  const classes = useClasses();
  if (classes.isPending) return <Waiting />;
  // An administrator is given every class, and may teach none.
  const hasClass = classes.data?.some(({ teaching }) => isStudent || teaching);
  return hasClass ? <Navigate to={isStudent ? "/homework" : "/classes"} replace /> : <Outlet />;
}
