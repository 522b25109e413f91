#include "tests/fuzz/targets.h"

#include "core/httpfile/editing.h"
#include "core/importers/collection_text.h"
#include "core/importers/curl_import.h"
#include "core/importers/import_source.h"
#include "core/importers/private_values.h"
#include "core/json/json_document.h"
#include "core/json/json_path.h"
#include "core/retry/plan.h"
#include "core/retry/policy_text.h"
#include "core/workspace/workspace.h"

namespace redial::fuzz {
namespace {

const char *judgePlan(const Policy &policy, const FaultScript &script)
{
    const Plan plan = makePlan(policy, script, "GET", 70);
    const auto isSane = [](const TimeRange &wait) {
        return wait.least >= Duration::zero() && wait.most <= Forever;
    };
    return plan.attempts >= 1 && std::ranges::all_of(plan.waits, isSane)
               ? nullptr
               : "a plan has an attempt, and no negative or endless wait";
}

const char *judgeSpan(const Diagnostic &diagnostic, const QString &text)
{
    return !diagnostic.message.isEmpty() && diagnostic.offset + diagnostic.length <= text.size()
               ? nullptr
               : "an error has words, and points into the text";
}

const char *policy(const QByteArray &input)
{
    const QString text = QString::fromUtf8(input);
    const Result<Policy> parsed = parsePolicy(text);
    if (!parsed)
        return judgeSpan(parsed.error(), text);
    const Result<Policy> again = parsePolicy(policyText(*parsed));
    if (!again || *again != *parsed)
        return "a policy prints as text that parses to itself";
    static const FaultScript script =
        *FaultScript::parse("reset, 429 retry-after:2, hang, 503", FaultScript::Use::Plan);
    return judgePlan(*parsed, script);
}

const char *faults(const QByteArray &input)
{
    const QString text = QString::fromUtf8(input);
    const Result<FaultScript> script = FaultScript::parse(text, FaultScript::Use::Plan);
    if (!script)
        return judgeSpan(script.error(), text);
    for (const Header &header : script->stepFor(0).headersAt(QDateTime::fromSecsSinceEpoch(1'700'000'000))) {
        if ((header.name + header.value).contains('\n') || (header.name + header.value).contains('\r'))
            return "a script cannot split a header";
    }
    return judgePlan(Policy(), *script);
}

const char *httpFile(const QByteArray &input)
{
    const HttpFile file = HttpFile::parse(input);
    if (file.text != input)
        return "a file keeps its bytes";
    if (!file.outline || file.requests.isEmpty())
        return nullptr;
    const qsizetype index = input.size() % file.requests.size();
    RequestForm form = formOf(file, index);
    if (!changeRequest(file, index, form, u"./side"_s).edits.isEmpty())
        return "a form that has not changed changes no text";
    form.headers.append({u"X-Added"_s, u"1"_s});
    form.settings.retry = u"fixed"_s;
    const HttpFile edited = HttpFile::parse(changeRequest(file, index, form, u"./side"_s).appliedTo(input));
    if (edited.requests.size() != file.requests.size())
        return "an edit keeps the number of requests";
    RequestForm read = formOf(edited, index);
    // It may have gone to a side file.
    if (read.body.path == u"./side")
        read.body = form.body;
    return read == form ? nullptr : "an edit reads back";
}

const char *judgeCollection(Collection collection)
{
    moveCredentials(collection);
    const Result<QMap<QString, QByteArray>> files = collectionFiles(collection);
    if (!files)
        return nullptr;
    qsizetype requests = 0;
    for (auto file = files->begin(); file != files->end(); ++file) {
        if (file.key().contains(u"..") || file.key().startsWith(u'/'))
            return "an import stays in its folder";
        const HttpFile read = HttpFile::parse(isRequestFile(file.key()) ? *file : QByteArray());
        requests += read.requests.size();
        if (!read.imports.isEmpty()
            || std::ranges::any_of(read.requests, [](const FileRequest &one) { return !one.name.isEmpty(); }))
            return "imported text makes no directive";
    }
    return requests == collection.requestCount() ? nullptr : "each imported request reads back as one";
}

const char *curl(const QByteArray &input)
{
    const Result<Collection> collection = importCurl(QString::fromUtf8(input));
    return collection ? judgeCollection(*collection) : nullptr;
}

const char *document(const QByteArray &input)
{
    const Result<ImportSource> source = readImport(input);
    return source ? judgeCollection(source->collection) : nullptr;
}

const char *jsonPath(const QByteArray &input)
{
    static const JsonDocument sample =
        *JsonDocument::parse(R"({"a": [1, 2.5e1, "é", null, {"b": true}], "b": {"a": "ab"}})");
    const QString text = QString::fromUtf8(input);
    const Result<JsonPath> path = JsonPath::parse(text);
    if (!path)
        return judgeSpan(path.error(), text);
    // Each descent or list multiplies the values, up to a limit that takes a second to reach.
    const bool isQuick = text.count(u"..") + text.count(u',') < 12;
    const Result<std::vector<JsonValue>> values =
        isQuick ? path->select(sample.root()) : std::unexpected(Diagnostic());
    return values && path->isSingular() && values->size() > 1 ? "a singular path selects one value at most"
                                                              : nullptr;
}

const char *hints(const QByteArray &input)
{
    Headers headers;
    for (const QByteArray &line : input.split('\n')) {
        const std::size_t which =
            line.isEmpty() ? 0 : static_cast<unsigned char>(line[0]) % (HintHeaderNames.size() + 1);
        headers.append(which < HintHeaderNames.size() ? HintHeaderNames.at(which).name.toUtf8() : "Date",
                       line.mid(1));
    }
    HintSyntax all{.forms =
                       HintSyntax::Seconds | HintSyntax::Fraction | HintSyntax::Date | HintSyntax::Epoch};
    for (const Named<HintHeader> &header : HintHeaderNames)
        all.headers.prepend(header.value);
    for (const HintSyntax &syntax : {HintSyntax(), all}) {
        const ServerHint hint =
            readServerHint(429, headers, QDateTime::fromSecsSinceEpoch(1'700'000'000).toUTC(), syntax);
        if (hint.wait < Duration::zero() || hint.wait > Forever)
            return "a hint is never negative or endless";
    }
    return nullptr;
}

} // namespace

std::span<const Named<Target>> targets()
{
    static constexpr auto All = std::to_array<Named<Target>>({{policy, u"policy"},
                                                              {faults, u"faults"},
                                                              {httpFile, u"http"},
                                                              {curl, u"curl"},
                                                              {document, u"import"},
                                                              {jsonPath, u"jsonpath"},
                                                              {hints, u"hints"}});
    return All;
}

} // namespace redial::fuzz
