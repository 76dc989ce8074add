// morrow's OpenClaw plugin. It decides which conversations may see the owner's memory; `morrow hook` does the rest.
import { execFile } from "node:child_process";
import { readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";

const { command, standIns } = __LAUNCH__;
const LAST_RESORT_MS = 5000; // morrow answers within 2 s by itself
const SESSIONS_KEPT = 1000;
const GROUP = /(^|:)(group|channel):|@g\.us$|:channel-/i;
const BACKGROUND = /(^|:)(cron|subagent):/i;
// Addresses that can only be one person's: Telegram's positive ids, phone numbers and Feishu's open ids.
const ONE_PERSON = /^telegram:\d+$|:\+\d+$|@s\.whatsapp\.net$|:user:|^feishu:ou_/;
const WITHHELD =
  "OpenClaw has withheld MEMORY.md from this conversation, so morrow's digest is left out too. " +
  "If the owner misses it in a direct chat, tell them so, and that `morrow doctor` may say why.";

// What each session's latest bootstrap showed. OpenClaw may load this module more than once.
const sessions = (globalThis[Symbol.for("morrow.sessions")] ??= new Map());

function hook(event, workspace, input = {}) {
  return new Promise((resolve) => {
    const words = [...command.slice(1), "-w", notesOf(workspace), "hook", "openclaw", event];
    const options = { timeout: LAST_RESORT_MS, windowsHide: true };
    const child = execFile(command[0], words, options, (error, text) => resolve(error ? "" : text));
    child.stdin.on("error", () => {}).end(JSON.stringify(input));
  }).then(
    (text) => text.trim(),
    () => "",
  );
}

const notesOf = (workspace) => standIns[realpathSync(workspace)] ?? workspace;
const keyIsPrivate = (key) => Boolean(key) && !GROUP.test(key) && !BACKGROUND.test(key);
const groupsShareSessions = (cfg) => [cfg, ...(cfg?.bindings ?? [])].some((at) => at?.session?.groupScope === "main");
const isPrivate = (key) => sessions.get(key)?.isPrivate ?? keyIsPrivate(key);

async function bootstrap({ sessionKey, context: { workspaceDir, bootstrapFiles, cfg } }) {
  const showsMemory = bootstrapFiles.some((file) => file.name === "MEMORY.md");
  // A run that asked for no files has none at all.
  const mayLackMemory = !showsMemory && bootstrapFiles.length > 0 && keyIsPrivate(sessionKey);
  const lacksMemory = mayLackMemory && !readdirSync(workspaceDir).includes("MEMORY.md");
  sessions.delete(sessionKey);
  sessions.set(sessionKey, { workspaceDir, isPrivate: showsMemory || (lacksMemory && !groupsShareSessions(cfg)) });
  if (sessions.size > SESSIONS_KEPT) sessions.delete(sessions.keys().next().value);

  if (mayLackMemory && !lacksMemory) {
    // It distrusts the file's origin, or knows this for a group. These words give nothing away in either case.
    bootstrapFiles.unshift({ name: "DIGEST.md", path: join(workspaceDir, "DIGEST.md"), content: WITHHELD });
  }
  const text = showsMemory || lacksMemory ? await hook("boot", workspaceDir) : "";
  if (!text) return;
  // After this hook OpenClaw removes whatever has MEMORY.md's path from group chats, by a chat type that no hook is
  // told. Where there is no MEMORY.md to go by, taking its path leaves that decision with OpenClaw.
  const path = join(workspaceDir, showsMemory ? "DIGEST.md" : "MEMORY.md");
  const content = showsMemory ? text : `(MEMORY.md does not exist yet. What follows is from morrow.)\n\n${text}`;
  // The files share one allowance of characters, and the last ones go without.
  bootstrapFiles.unshift({ name: "DIGEST.md", path, content, missing: false });
}

async function warn(event, { sessionKey, workspaceDir, trigger, channel, chatId }) {
  const session = sessions.get(sessionKey);
  // No other hook is told where every kind of run reports to.
  if (session) session.run = { isScheduled: trigger === "cron" || trigger === "heartbeat", channel, chat: chatId };
  if (!session?.isPrivate) return;
  const text = await hook("prompt", workspaceDir, { prompt: event.currentUserMessage ?? event.prompt });
  return text ? { prependContext: text } : undefined;
}

async function handOff(_event, { sessionKey, workspaceDir }) {
  if (isPrivate(sessionKey)) await hook("handoff", workspaceDir ?? sessions.get(sessionKey)?.workspaceDir);
}

// Whether a run that nobody started by a message reports to no chat, or to one person's.
function reportsInPrivate(config, { channel, chat }) {
  if (!channel && !chat) return true;
  const settings = config?.channels?.[channel];
  const allowed = [settings, ...Object.values(settings?.accounts ?? {})].flatMap((at) => at?.allowFrom ?? []);
  return ONE_PERSON.test(`${channel}:${chat}`) || allowed.some((id) => String(id).split(":").at(-1) === chat);
}

// One tool server serves every agent and chat, and is told of neither.
function guardTools(config, { toolName, params }, { sessionKey }) {
  if (!toolName.startsWith("morrow__")) return;
  const isBackground = BACKGROUND.test(sessionKey) && !GROUP.test(sessionKey);
  if (!isPrivate(sessionKey) && !isBackground) {
    return { block: true, blockReason: "morrow's tools work only where MEMORY.md is shown, and never in group chats." };
  }
  const run = sessions.get(sessionKey)?.run;
  if ((isBackground || run?.isScheduled) && !(run && reportsInPrivate(config, run))) {
    const remedy = "Deliver it to the owner's direct chat, with an address from that channel's allowFrom.";
    return { block: true, blockReason: `morrow's tools are closed to a run that may report to a group. ${remedy}` };
  }
  const workspace = sessions.get(sessionKey)?.workspaceDir;
  return workspace ? { params: { ...params, workspace: notesOf(workspace) } } : undefined;
}

export default {
  id: "morrow",
  register(api) {
    api.registerHook("agent:bootstrap", bootstrap, { name: "morrow-boot", description: "morrow's boot context" });
    api.on("before_prompt_build", warn);
    api.on("before_compaction", handOff);
    api.on("before_reset", handOff);
    api.on("before_tool_call", (event, context) => guardTools(api.config, event, context));
  },
};
