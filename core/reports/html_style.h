#pragma once

#include <QStringView>

namespace redial {

/// The app's colours. It is written as text, so it must hold none of the characters that XML escapes.
inline constexpr QStringView ReportStyle = uR"(
:root { color-scheme: light dark; --window: #f5f6f8; --surface: #fff; --hover: #e9ebf0; --border: #d9dce3;
  --text: #1c2028; --muted: #5a6372; --accent: #574bdb; --good: #0f7544; --warn: #935500; --bad: #bf2a35;
  --lost: #9c2fa8; --code: ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace }
@media (prefers-color-scheme: dark) {
  :root { --window: #15171c; --surface: #1c1f26; --hover: #2a2e38; --border: #343946; --text: #e6e8ee;
    --muted: #9ba4b4; --accent: #a098ff; --good: #4fcc8d; --warn: #f0b450; --bad: #ff7f85; --lost: #e28bf0 }
}
* { box-sizing: border-box }
body { margin: 0 auto; max-width: 1100px; padding: 32px 16px; background: var(--window); color: var(--text);
  font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 24px }
h2 { margin: 24px 0 8px; font-size: 15px }
h3 { margin: 16px 0 4px; color: var(--muted); font-size: 12px }
h2 span { margin-left: 12px; font-size: 13px; font-weight: 400 }
p { margin: 4px 0 }
a { color: var(--accent) }
ul { margin: 4px 0; padding-left: 20px }
code, pre { font: 12.5px/1.5 var(--code) }
pre { margin: 0; padding: 12px; max-height: 320px; overflow: auto; border-radius: 6px;
  background: var(--window); white-space: pre-wrap }
footer { margin-top: 24px; font-size: 12px }
.good { color: var(--good) } .warn { color: var(--warn) } .bad { color: var(--bad) }
.lost { color: var(--lost) } .idle { color: var(--muted) }
.card { border: 1px solid var(--border); border-radius: 8px; background: var(--surface) }
.padded { padding: 12px 16px }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(120px, 1fr)); gap: 12px;
  margin: 16px 0 0 }
.figures dt { color: var(--muted); font-size: 12px }
.figures dd { margin: 0; font-size: 22px; font-weight: 600 }
details + details { border-top: 1px solid var(--border) }
summary { display: grid; grid-template-columns: 16px 1fr auto 80px; gap: 12px; padding: 8px 16px;
  cursor: pointer; list-style: none }
summary:hover, details:target summary { background: color-mix(in srgb, var(--accent) 7%, transparent) }
summary b { font-weight: 600 }
summary :last-child { text-align: right }
.inside { padding: 4px 16px 16px 44px }
table { width: 100%; border-collapse: collapse; font-size: 13px }
th { color: var(--muted); font-size: 12px; font-weight: 400; text-align: left }
th, td { padding: 4px 16px 4px 0; border-bottom: 1px solid var(--hover); vertical-align: top }
.attempts td { white-space: nowrap } .attempts td:last-child { width: 55%; white-space: pre-line }
.checks td:first-child { width: 72px; white-space: nowrap }
.timeline { display: block; overflow: visible; font-size: 12px }
.whole { width: calc(100% - 360px); margin-left: 250px }
.whole.crowded { width: calc(100% - 48px); margin-left: 24px }
.single { width: calc(100% - 130px); margin: 12px 0 0 48px }
.timeline text { fill: currentColor; dominant-baseline: central }
.timeline rect { fill: currentColor; stroke: currentColor; stroke-width: 3; stroke-linejoin: round }
.crowded rect.bad { stroke-width: 7 }
.grid { stroke: var(--hover) }
.wait { stroke: var(--muted); stroke-width: 1.2; stroke-dasharray: 2 3 }
.tick { color: var(--muted); font-size: 11px; text-anchor: middle }
.name { color: var(--text); text-anchor: end }
.outcome { font-weight: 600; paint-order: stroke; stroke: var(--surface); stroke-width: 6;
  stroke-linejoin: round }
@media (max-width: 640px) {
  .whole { width: calc(100% - 100px); margin-left: 12px } .whole .name { display: none }
  .inside { padding-left: 16px } .attempts td { white-space: normal }
}
)";

} // namespace redial
