/** The cookies of a device that has signed in as the owner, as a request's header. */
export async function ownersCookie({ origin, owner }) {
  const cookiesOf = (answer) => answer.headers.getSetCookie().map((cookie) => cookie.split(";")[0]);
  const [{ code }, csrf] = [await owner.post("/v1/pairing-codes"), await fetch(`${origin}/api/auth/csrf`)];
  const signedIn = await fetch(`${origin}/api/auth/callback/pairing`, {
    method: "POST",
    headers: { cookie: cookiesOf(csrf).join("; ") },
    body: new URLSearchParams({ code, json: "true", ...(await csrf.json()) }),
  });
  return cookiesOf(signedIn).join("; ");
}
