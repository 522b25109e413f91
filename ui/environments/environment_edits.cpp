#include "ui/environments/environment_edits.h"

#include <QCoreApplication>
#include <QSet>

namespace redial::ui {
namespace {

template <typename Named>
QHash<QString, const Named *> firstByName(const QList<Named> &list)
{
    QHash<QString, const Named *> found;
    for (auto item = list.rbegin(); item != list.rend(); ++item)
        found.insert(item->name, &*item);
    return found;
}

/// `combine` gets what both sides have, and its base or null.
template <typename Named, typename Combine>
QList<Named> mergeByName(const QList<Named> &base, const QList<Named> &mine, const QList<Named> &theirs,
                         Combine combine)
{
    const auto inBase = firstByName(base);
    const auto inMine = firstByName(mine);
    const auto inTheirs = firstByName(theirs);
    const auto isChanged = [&inBase](const Named &item) {
        return !inBase.contains(item.name) || *inBase[item.name] != item;
    };
    QList<Named> all;
    for (const Named &item : mine) {
        if (inTheirs.contains(item.name) && inMine[item.name] == &item)
            all.append(combine(inBase.value(item.name), item, *inTheirs[item.name]));
        else if (isChanged(item))
            all.append(item);
    }
    for (const Named &item : theirs) {
        if (!inMine.contains(item.name) && isChanged(item))
            all.append(item);
    }
    return all;
}

EnvironmentVariable combineVariable(const EnvironmentVariable *base, const EnvironmentVariable &mine,
                                    const EnvironmentVariable &theirs)
{
    const bool takesTheirValue = base && base->value == mine.value;
    // Only a value that its owner has chosen to publish leaves the private file.
    const bool publishedByMe = !mine.isSecret && (!takesTheirValue || mine.value == theirs.value);
    const bool publishedByThem = !theirs.isSecret && takesTheirValue;
    const bool wasSecret = base && base->isSecret;
    const bool isSecret = wasSecret ? !publishedByMe && !publishedByThem : mine.isSecret || theirs.isSecret;
    return {mine.name, takesTheirValue ? theirs.value : mine.value, isSecret};
}

} // namespace

QString environmentTitle(const QString &name)
{
    return name == SharedEnvironment ? QCoreApplication::translate("Environments", "All environments") : name;
}

QStringList problemsOf(const QList<EnvironmentVariable> &variables)
{
    QSet<QString> seen;
    QStringList problems;
    for (const EnvironmentVariable &variable : variables) {
        QString problem;
        if (variable.name.isEmpty() && !variable.value.isEmpty())
            problem = QCoreApplication::translate("Environments", "This value needs a name.");
        else if (variable.name.contains(u'{') || variable.name.contains(u'}'))
            problem = QCoreApplication::translate("Environments", "Write the name without braces.");
        else if (!variable.name.isEmpty() && seen.contains(variable.name))
            problem = QCoreApplication::translate("Environments", "A row above has this name.");
        seen.insert(variable.name);
        problems.append(problem);
    }
    return problems;
}

QList<Environment> mergeEnvironmentEdits(const QList<Environment> &base, const QList<Environment> &mine,
                                         const QList<Environment> &theirs)
{
    return mergeByName(
        base, mine, theirs, [](const Environment *old, const Environment &my, const Environment &their) {
            return Environment{my.name, mergeByName(old ? old->variables : QList<EnvironmentVariable>(),
                                                    my.variables, their.variables, combineVariable)};
        });
}

} // namespace redial::ui
