import { lazy, Suspense } from "react";
import { Navigate, useLocation } from "react-router";
import { useUser } from "../accounts/session";
import { Waiting } from "../app/Loaded";
import { useClasses } from "../classrooms/classes";

// Not the route's own lazy page, which would be downloaded even for those who are sent on.
const HumPage = lazy(async () => ({ default: (await import("../humming/HumPage")).HumPage }));

/** Whoever has a class and arrives at the front door is shown their work. A link inside MusEd is obeyed. */
export function Landing() {
  const isArriving = useLocation().key === "default";
  return <Suspense fallback={<Waiting />}>{isArriving ? <ByClasses /> : <HumPage />}</Suspense>;
}

function ByClasses() {
  const isStudent = useUser().role === "student";
  const classes = useClasses();
  if (classes.isPending) return <Waiting />;
  // An administrator is given every class, and may teach none.
  const hasClass = classes.data?.some(({ teaching }) => isStudent || teaching);
  return hasClass ? <Navigate to={isStudent ? "/homework" : "/classes"} replace /> : <HumPage />;
}
