#include "ui/history/comparison_view.h"

#include "core/base/off_thread.h"
#include "ui/history/entry_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_table.h"

#include <QHeaderView>

namespace redial::ui {

class ComparisonModel : public QAbstractTableModel
{
public:
    enum Column { Before, After, Sign, Text, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void setRows(const QList<ComparisonRow> &rows)
    {
        beginResetModel();
        m_rows = rows;
        endResetModel();
    }

    int rowCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }

    int columnCount(const QModelIndex &parent) const override { return parent.isValid() ? 0 : ColumnCount; }

    QVariant data(const QModelIndex &index, int role) const override
    {
        const ComparisonRow &row = m_rows[index.row()];
        const bool isText = index.column() == Text;
        switch (role) {
        case Qt::DisplayRole: return textOf(row, index.column());
        case Qt::FontRole: return fontOf(row);
        case Qt::ForegroundRole: return isText && row.kind != Kind::Remark ? colors().text : colors().muted;
        case Qt::BackgroundRole: return backgroundOf(row);
        default: return {};
        }
    }

private:
    using Kind = ComparisonRow::Kind;

    static QString textOf(const ComparisonRow &row, int column)
    {
        if (column == Text)
            return QString(row.text).replace(u'\t', u'⇥');
        if (column == Sign && row.kind == Kind::Removed)
            return u"−"_s;
        if (column == Sign)
            return row.kind == Kind::Added ? u"+"_s : QString();
        const int number = column == Before ? row.before : row.after;
        return number > 0 ? QString::number(number) : QString();
    }

    static QFont fontOf(const ComparisonRow &row)
    {
        if (row.kind == Kind::Heading)
            return strongFont();
        return row.kind == Kind::Remark ? smallFont() : codeFont();
    }

    static QVariant backgroundOf(const ComparisonRow &row)
    {
        switch (row.kind) {
        case Kind::Heading: return colors().window;
        case Kind::Removed: return colors().tint(Tone::Error);
        case Kind::Added: return colors().tint(Tone::Success);
        default: return {};
        }
    }

    QList<ComparisonRow> m_rows;
};

ComparisonView::ComparisonView()
    : m_before(new TextLabel({}, Tone::Error)), m_after(new TextLabel({}, Tone::Success)),
      m_model(new ComparisonModel(this)), m_table(new FlatTable(tr("Differences"), m_model))
{
    m_table->horizontalHeader()->hide();
    m_table->verticalHeader()->setMinimumSectionSize(0);
    m_table->verticalHeader()->setDefaultSectionSize(QFontMetrics(codeFont()).height() + space::Small);
    for (TextLabel *label : {m_before, m_after})
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setLayout(makeColumn({wrap(makeColumn({m_before, m_after}, space::Tight),
                               {space::Large, space::Medium, space::Large, space::Medium}),
                          makeRule(), m_table}));
}

void ComparisonView::compare(const StoredRun &before, const StoredRun &after)
{
    const auto describe = [](const HistoryEntry &entry) {
        return u"%1 · %2 %3"_s.arg(describeMoment(entry.when), entry.method, titleOf(entry));
    };
    m_before->setText(u"− "_s + describe(before.entry));
    m_after->setText(u"+ "_s + describe(after.entry));
    showRows({{ComparisonRow::Kind::Remark, tr("Comparing…")}});
    m_job = std::make_unique<QObject>();
    runOffThread(
        m_job.get(), [before, after] { return compareResponses(before, after); },
        [this](const QList<ComparisonRow> &rows) { showRows(rows); });
}

void ComparisonView::showRows(const QList<ComparisonRow> &rows)
{
    qsizetype longest = 0;
    int lastNumber = 0;
    for (const ComparisonRow &row : rows) {
        longest = std::max(longest, row.text.size());
        lastNumber = std::max({lastNumber, row.before, row.after});
    }
    const auto widthOf = [](qsizetype characters) {
        return QFontMetrics(codeFont()).horizontalAdvance(QString(characters, u'0')) + space::Large
               + space::Tight;
    };
    m_model->setRows(rows);
    QHeaderView *header = m_table->horizontalHeader();
    header->setStretchLastSection(false);
    header->resizeSection(ComparisonModel::Before, widthOf(QString::number(lastNumber).size()));
    header->resizeSection(ComparisonModel::After, widthOf(QString::number(lastNumber).size()));
    header->resizeSection(ComparisonModel::Sign, widthOf(1));
    // A stretched section is never narrower than it was made.
    header->resizeSection(ComparisonModel::Text, widthOf(longest));
    header->setStretchLastSection(true);
}

} // namespace redial::ui
