#include "core/execution/scope.h"

#include "core/checks/capture.h"

#include <QFileInfo>

namespace redial {
namespace {

template <typename Value>
const Value *entryOf(const QHash<QString, Value> &table, const QString &name)
{
    const auto found = table.constFind(name);
    return found == table.constEnd() ? nullptr : &*found;
}

template <typename Value>
const Value *entryOfEither(const QHash<QString, Value> &first, const QHash<QString, Value> &second,
                           const QString &name)
{
    const Value *found = entryOf(first, name);
    return found ? found : entryOf(second, name);
}

} // namespace

QString Definition::origin() const
{
    const QString name = file.isEmpty() ? u"this file"_s : excerpt(QFileInfo(file).fileName());
    switch (kind) {
    case Kind::File: return u"%1, line %2"_s.arg(name, QString::number(line));
    case Kind::Environment: return u"environment %1"_s.arg(excerpt(environment));
    case Kind::DotEnv: break;
    }
    return name;
}

void Declarations::add(const SharedSource &source)
{
    for (const Lined<Field> &variable : source->content.variables) {
        if (variable.value.enabled)
            variables[variable.value.name].append({variable.value.value, source->path, variable.line});
    }
    for (qsizetype index = 0; index < source->content.requests.size(); ++index) {
        const FileRequest &request = source->content.requests[index];
        if (!request.name.isEmpty())
            requests.insert(request.name, {source, index});
        for (const Lined<CheckLine> &check : request.checks) {
            if (check.value.kind == CheckLine::Kind::Capture)
                capturers.insert(Capture::nameIn(check.value.text), {source, index});
        }
    }
}

const Definition *FolderEnvironment::find(const QString &name) const
{
    return entryOfEither(chosen, shared, name);
}

const Definition *FileScope::variableAt(const QString &name, int line) const
{
    const QList<Definition> *mine = entryOf(own.variables, name);
    if (mine && mine->first().line <= line)
        return &*std::prev(std::ranges::upper_bound(*mine, line, {}, &Definition::line));
    if (const QList<Definition> *inherited = entryOf(heritage.declarations.variables, name))
        return &inherited->last();
    return mine ? &mine->first() : nullptr;
}

const Definition *FileScope::variableBefore(const QString &name, const Definition &replaced) const
{
    const QList<Definition> *mine = entryOf(own.variables, name);
    const QList<Definition> *inherited = entryOf(heritage.declarations.variables, name);
    if (inherited && &replaced == &inherited->first())
        return nullptr;
    if (mine && &replaced == &mine->first())
        return inherited ? &inherited->last() : nullptr;
    return std::prev(&replaced);
}

const BatchItem *FileScope::requestNamed(const QString &name) const
{
    return entryOfEither(own.requests, heritage.declarations.requests, name);
}

const BatchItem *FileScope::capturerOf(const QString &name) const
{
    return entryOfEither(own.capturers, heritage.declarations.capturers, name);
}

} // namespace redial
