import { useState, type ReactNode } from "react";
import { Doorway } from "../app/Doorway";
import { Loaded, Waiting } from "../app/Loaded";
import { LoginPage } from "./LoginPage";
import { OwnPasswordPage } from "./OwnPasswordPage";
import { LoggedIn, useSession } from "./session";

/** Shows the login page in place of its children, so that logging in returns to the same address. */
export function RequireLogin({ children }: { children: ReactNode }) {
  const session = useSession();
  const [wasLoggedIn, setWasLoggedIn] = useState(false);
  if (session.isPending) return <Waiting />;
  if (session.data?.user) {
    if (!wasLoggedIn) setWasLoggedIn(true);
    const { user, limits } = session.data;
    if (user.must_change_password)
      return (
        <Doorway>
          <OwnPasswordPage user={user} />
        </Doorway>
      );
    return <LoggedIn value={{ user, limits }}>{children}</LoggedIn>;
  }
  return (
    <Doorway>
      <Loaded query={session}>
        {({ needs_setup }) => <LoginPage expired={wasLoggedIn} needsSetup={needs_setup} />}
      </Loaded>
    </Doorway>
  );
}
