// What the site's page and its web workers tell each other.

type Runtime = { python: WebAssembly.Module; library: Blob; bundles: Blob[] };

// `wanted` is an address that exists until the job is called off. `request` and `answer` are JSON.
type Order = { runtime?: Runtime; bundle?: Blob; job?: string; request?: string; seconds?: number; wanted?: string };
type Reply = { answer?: string; needsPrinter?: boolean; memory?: number; crash?: string };
