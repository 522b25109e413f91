#include "ui/pages/request_variables.h"

#include <QRegularExpression>

namespace redial::ui {

RequestVariables::RequestVariables(Workspace &workspace, const Document &document, QObject *parent)
    : VariableSource(parent), m_workspace(workspace), m_document(document)
{
    connect(&workspace, &Workspace::contextChanged, this, &RequestVariables::forget);
    connect(&document, &Document::edited, this, &RequestVariables::forget);
}

void RequestVariables::setRequest(qsizetype request)
{
    if (std::exchange(m_request, request) != request)
        forget();
}

QStringList RequestVariables::names() const
{
    return m_workspace.session().variableNames(m_document.source(), validRequest());
}

VariableSource::Meaning RequestVariables::meaningOf(const QString &name) const
{
    const VariableInfo &info = infoOf(name);
    if (!info.value)
        return {false, capitalized(info.origin)};
    const QString value = info.isSecret ? Secrets::Mask.toString() : excerpt(*info.value, 300);
    return {true, tr("%1\nFrom %2").arg(value.isEmpty() ? tr("(empty)") : value, info.origin)};
}

QString RequestVariables::filled(const QString &text) const
{
    static const QRegularExpression variable(uR"(\{\{(.*?)\}\})"_s);
    QString result = text;
    for (const QRegularExpressionMatch &match : variable.globalMatch(text)) {
        if (const VariableInfo &info = infoOf(match.captured(1).trimmed()); info.value && !info.isSecret)
            result.replace(match.captured(), *info.value);
    }
    return result;
}

bool RequestVariables::namesLab(const QString &url) const
{
    const QString lab = u"{{lab}}"_s;
    return url.contains(lab) || (url.startsWith(u"{{") && filled(url).startsWith(filled(lab)));
}

void RequestVariables::forget()
{
    m_known.clear();
    emit changed();
}

qsizetype RequestVariables::validRequest() const
{
    return std::min(m_request, m_document.file().requests.size() - 1);
}

const VariableInfo &RequestVariables::infoOf(const QString &name) const
{
    if (!m_known.contains(name))
        m_known.insert(name, m_workspace.session().describe(m_document.source(), validRequest(), name));
    return m_known[name];
}

} // namespace redial::ui
