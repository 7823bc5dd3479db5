import { Navigate, Outlet, useLocation } from "react-router";
import { useUser } from "../accounts/session";
import { Waiting } from "../app/Loaded";
import { useClasses } from "../classrooms/classes";

/** A student who is in a class and arrives at the front door is shown their homework. A link inside MusEd is obeyed. */
export function Landing() {
  const isStudent = useUser().role === "student";
  const arriving = useLocation().key === "default";
  return isStudent && arriving ? <ByClasses /> : <Outlet />;
}

function ByClasses() {
  const classes = useClasses();
  if (classes.isPending) return <Waiting />;
  return classes.data?.length ? <Navigate to="/homework" replace /> : <Outlet />;
}
