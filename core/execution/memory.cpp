#include "core/execution/memory.h"

#include "core/checks/capture.h"
#include "core/checks/checked_body.h"

namespace redial {
namespace {

qint64 weightOfResponse(const Response &response)
{
    qint64 weight = 512 + std::min(response.body->size(), BodyStore::MostInMemory);
    for (const Header &header : response.headers)
        weight += header.name.size() + header.value.size();
    return weight;
}

} // namespace

void Memory::remember(const SourceFile &source, qsizetype index, const RunRecord *record)
{
    const FileRequest &request = source.content.requests[index];
    for (const Lined<CheckLine> &line : request.checks) {
        if (line.value.kind == CheckLine::Kind::Capture)
            m_captures.remove(Capture::nameIn(line.value.text));
    }
    const Response *response = record ? record->response() : nullptr;
    if (!request.name.isEmpty())
        setResponse(source.path, request.name, response);
    if (!response)
        return;
    for (const CheckResult &result : record->attempts().back().details->checks) {
        if (result.captured)
            capture(result.captured);
    }
}

void Memory::capture(const std::shared_ptr<const CapturedValue> &value)
{
    if (m_secretValues.contains(value->name) || soundsSecret(value->name))
        markSecret(value->name, value->text);
    m_captures.insert(value->name, value);
}

void Memory::markSecret(const QString &name, const QString &value)
{
    if (std::exchange(m_secretValues[name], value) != value)
        m_secrets.reset();
}

const Secrets &Memory::secrets() const
{
    if (!m_secrets) {
        m_secrets.emplace();
        for (const QString &value : m_secretValues)
            m_secrets->add(value);
    }
    return *m_secrets;
}

std::optional<Response> Memory::response(const QString &file, const QString &name)
{
    const auto kept = m_responses.find({file.isEmpty() ? m_latestFiles.value(name) : file, name});
    if (kept == m_responses.end())
        return std::nullopt;
    m_byUse.remove(kept->use);
    kept->use = ++m_uses;
    m_byUse.insert(kept->use, kept.key());
    return kept->response;
}

void Memory::setResponse(const QString &file, const QString &name, const Response *response)
{
    const Key key(file, name);
    forgetResponse(key);
    m_latestFiles.insert(name, file);
    if (!response)
        return;
    m_responses.insert(key, {*response, ++m_uses});
    m_byUse.insert(m_uses, key);
    m_responseBytes += weightOfResponse(*response);
    while (m_responseBytes > MostResponseBytes)
        forgetResponse(Key(m_byUse.first()));
}

void Memory::forgetResponse(const Key &key)
{
    if (!m_responses.contains(key))
        return;
    const Kept kept = m_responses.take(key);
    m_byUse.remove(kept.use);
    m_responseBytes -= weightOfResponse(kept.response);
}

CheckedBody &Memory::bodyOf(const Response &response)
{
    if (m_parsedStore != response.body) {
        m_parsedStore = response.body;
        m_parsedBody = std::make_shared<CheckedBody>(response.body);
    }
    return *m_parsedBody;
}

} // namespace redial
