import { NextRequest } from "next/server";
import NextAuth from "next-auth";
import { authOptions } from "@/lib/http/auth-options";
import { errorAnswer } from "@/lib/http/error-answer";
import { readText } from "@/lib/http/read-body";
import { incomingOf, responseOf } from "@/lib/http/route";

type Context = { params: Promise<{ nextauth: string[] }> };

export const GET = (request: NextRequest, context: Context): Promise<Response> =>
  NextAuth(request, context, authOptions(request.headers.get("x-forwarded-proto") === "https"));

// Read here, because next-auth would take a body of any size into memory, from anyone.
export const POST = (request: NextRequest, context: Context): Promise<Response> =>
  readText(incomingOf(request)).then(
    (body) => GET(new NextRequest(request.url, { method: "POST", headers: request.headers, body }), context),
    (error) => responseOf(errorAnswer(error)),
  );
