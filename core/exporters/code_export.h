#pragma once

#include "core/exporters/code_request.h"

namespace redial {

enum class CodeTarget { Curl, Python, JavaScript, CSharp, K6 };

inline constexpr auto CodeTargetNames = std::to_array<Named<CodeTarget>>({
    {CodeTarget::Curl, u"curl"},
    {CodeTarget::Python, u"python"},
    {CodeTarget::JavaScript, u"javascript"},
    {CodeTarget::CSharp, u"csharp"},
    {CodeTarget::K6, u"k6"},
});

/// A whole program that sends the request under its policy, and prints the last response's body.
QString codeFor(const CodeRequest &request, CodeTarget target);

QString curlCode(CodeRequest request);
QString pythonCode(const CodeRequest &request);

} // namespace redial
