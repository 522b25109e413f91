#include "ui/checks/check_model.h"

#include "core/base/text.h"
#include "core/checks/capture.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/widgets/flat_table.h"
#include "ui/widgets/variable_text.h"

namespace redial::ui {
namespace {

template <typename Parsed>
QString messageIfInvalid(const Result<Parsed> &result)
{
    return result ? QString() : result.error().message;
}

} // namespace

QString problemOfCheck(const CheckLine &line)
{
    // What a variable stands for is known only when the request is sent.
    if (!variablesIn(line.text).isEmpty() || endsInOpenVariable(line.text))
        return {};
    if (line.kind == CheckLine::Kind::Capture)
        return messageIfInvalid(Capture::parse(line.text));
    const bool polls = line.kind == CheckLine::Kind::Until;
    return messageIfInvalid(Check::parse(line.text, polls ? Check::Kind::Until : Check::Kind::Expect));
}

QString CheckModel::titleOf(CheckLine::Kind kind)
{
    switch (kind) {
    case CheckLine::Kind::Until: return tr("Until");
    case CheckLine::Kind::Capture: return tr("Capture");
    case CheckLine::Kind::Expect: break;
    }
    return tr("Expect");
}

QList<CheckLine> CheckModel::checks() const
{
    QList<CheckLine> lines;
    for (const Row &row : m_rows) {
        CheckLine line = row.line;
        // A check is one line of its file, whatever was pasted.
        if (row.isTyped)
            line.text = line.text.replace(u'\r', u' ').replace(u'\n', u' ').trimmed();
        if (!row.isTyped || !line.text.isEmpty())
            lines.append(line);
    }
    return lines;
}

void CheckModel::setChecks(const QList<CheckLine> &checks)
{
    // The document echoes each edit, which must not close the editor that made it.
    if (checks == this->checks())
        return;
    beginResetModel();
    m_rows.clear();
    for (const CheckLine &line : checks)
        m_rows.append({line, problemOfCheck(line)});
    endResetModel();
}

void CheckModel::setResults(const QList<CheckResult> &results)
{
    m_results.clear();
    for (const CheckResult &result : results)
        m_results.insert(result.check.trimmed(), result);
    emit dataChanged(index(0, Enabled), index(rowCount() - 1, Remove));
}

void CheckModel::change(int row, const CheckLine &line)
{
    const QList<CheckLine> before = checks();
    if (row == m_rows.size()) {
        beginInsertRows({}, row + 1, row + 1);
        m_rows.append(Row{.isTyped = true});
        endInsertRows();
    }
    Row &changed = m_rows[row];
    changed.isTyped = changed.isTyped || changed.line.text != line.text;
    changed.line = line;
    changed.problem = changed.isTyped && line.text.trimmed().isEmpty() ? QString() : problemOfCheck(line);
    emit dataChanged(index(row, Enabled), index(row, Remove));
    if (checks() != before)
        emit edited();
}

int CheckModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size()) + 1;
}

int CheckModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

Qt::ItemFlags CheckModel::flags(const QModelIndex &index) const
{
    const bool real = index.row() < m_rows.size();
    switch (index.column()) {
    case Enabled: return real ? Qt::ItemIsEnabled | Qt::ItemIsUserCheckable : Qt::NoItemFlags;
    case Kind: return Qt::ItemIsEnabled;
    case Text: return Qt::ItemIsEnabled | Qt::ItemIsEditable;
    case Remove: return real ? Qt::ItemIsEnabled : Qt::NoItemFlags;
    default: return {};
    }
}

QVariant CheckModel::data(const QModelIndex &index, int role) const
{
    const Row row = m_rows.value(index.row());
    const bool real = index.row() < m_rows.size();
    const bool names = real && (role == Qt::AccessibleTextRole || role == Qt::ToolTipRole);
    switch (index.column()) {
    case Enabled:
        if (real && role == Qt::CheckStateRole)
            return row.line.enabled ? Qt::Checked : Qt::Unchecked;
        return names ? tr("Use this check") : QVariant();
    case Kind:
        if (role == Qt::DecorationRole)
            return icon("down");
        // In the blank row it is a placeholder.
        return role == (real ? Qt::DisplayRole : Qt::AccessibleDescriptionRole) ? titleOf(row.line.kind)
                                                                                : QVariant();
    case Text: return textData(row, role);
    case Remove: return names ? tr("Remove this check") : QVariant();
    default: return {};
    }
}

bool CheckModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    if (!index.isValid() || data(index, role) == value)
        return false;
    CheckLine line = lineAt(index.row());
    if (role == Qt::CheckStateRole)
        line.enabled = value.toInt() == Qt::Checked;
    else
        line.text = value.toString();
    change(index.row(), line);
    return true;
}

bool CheckModel::removeRows(int row, int count, const QModelIndex &parent)
{
    if (row < 0 || row + count > m_rows.size())
        return false;
    beginRemoveRows(parent, row, row + count - 1);
    m_rows.remove(row, count);
    endRemoveRows();
    emit edited();
    return true;
}

QVariant CheckModel::textData(const Row &row, int role) const
{
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole: return row.line.text;
    case Qt::FontRole: return codeFont();
    case Qt::AccessibleDescriptionRole:
        return row.line.kind == CheckLine::Kind::Capture ? tr("Name = subject")
                                                         : tr("Subject, operator and value");
    case Qt::AccessibleTextRole:
    case Qt::ToolTipRole:
        return (row.line.text + u'\n' + noteOf(row).value<FormTable::Note>().text).trimmed();
    case FormTable::NoteRole: return noteOf(row);
    default: return {};
    }
}

QVariant CheckModel::noteOf(const Row &row) const
{
    const auto note = [](const QString &text, Tone tone) {
        return QVariant::fromValue(FormTable::Note{text, tone});
    };
    if (!row.line.enabled)
        return {};
    if (!row.problem.isEmpty())
        return note(row.problem, Tone::Warning);
    const bool captures = row.line.kind == CheckLine::Kind::Capture;
    const auto result = m_results.find((captures ? u"capture "_s : QString()) + row.line.text.trimmed());
    if (result == m_results.end())
        return {};
    if (!result->passed)
        return note(tr("Failed: found %1").arg(result->actual), Tone::Error);
    const bool isSecret = captures && capturesSecret(Capture::nameIn(row.line.text));
    return note(isSecret || result->actual.isEmpty() ? tr("passed") : result->actual, Tone::Success);
}

} // namespace redial::ui
