#include "ui/importing/import_page.h"

#include "ui/audit/audit_view.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_table.h"
#include "ui/widgets/tab_panel.h"

#include <QDir>
#include <QHeaderView>
#include <QPushButton>

namespace redial::ui {
namespace {

class NoteModel : public QAbstractTableModel
{
public:
    explicit NoteModel(QList<ImportNote> notes) : m_notes(std::move(notes)) {}

    int rowCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_notes.size());
    }
    int columnCount(const QModelIndex & /*parent*/) const override { return 2; }

    QVariant data(const QModelIndex &index, int role) const override
    {
        const ImportNote &note = m_notes[index.row()];
        if (role != Qt::DisplayRole)
            return {};
        return index.column() == 0 ? excerpt(note.place, 200) : capitalized(note.message);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
            return {};
        return section == 0 ? ImportPage::tr("Where") : ImportPage::tr("What");
    }

private:
    QList<ImportNote> m_notes;
};

QWidget *makeNotes(const QList<ImportNote> &notes)
{
    if (notes.isEmpty())
        return makeEmptyNote(ImportPage::tr("Everything came in as it was."));
    auto *model = new NoteModel(notes);
    auto *table = new FlatTable(ImportPage::tr("Warnings of the import"), model);
    model->setParent(table);
    table->horizontalHeader()->resizeSection(0, 340);
    return wrap(makeColumn({table}), {space::Small, 0, space::Small, 0});
}

} // namespace

ImportPage::ImportPage()
{
    setLayout(makeColumn({}));
}

void ImportPage::present(const ImportOutcome &outcome)
{
    QWidget *details = makeDetails(outcome);
    useSurface(*details);
    QVBoxLayout *column = makeColumn({makeHeading(outcome.summary), makeRule(), details});
    column->setStretchFactor(details, 1);
    delete std::exchange(m_content, wrap(column));
    layout()->addWidget(m_content);
}

QWidget *ImportPage::makeHeading(const ImportSummary &summary)
{
    auto *title = new TextLabel(summary.sentence());
    title->setFont(strongFont());
    QString place = tr("It is in %1.").arg(QDir::toNativeSeparators(summary.folder));
    if (summary.secrets > 0)
        place +=
            tr(" Credentials are in %1 there, which git is told to ignore.").arg(PrivateEnvironmentsFile);
    TextLabel *caption = makeCaption(place);
    caption->setWordWrap(true);
    QHBoxLayout *row = makeRow(
        {new ToneIcon("succeeded", Tone::Success, 20), wrap(makeColumn({title, caption}, 2))}, space::Medium);
    row->setStretch(1, 1);
    if (!summary.files.isEmpty()) {
        auto *open = new QPushButton(tr("Open the first request"));
        connect(
            open, &QPushButton::clicked, this,
            [this, path = QDir(summary.folder).filePath(summary.files.first())] { emit fileWanted(path); });
        row->addWidget(open);
    }
    return wrap(row, {space::Large, space::Medium, space::Large, space::Medium});
}

QWidget *ImportPage::makeDetails(const ImportOutcome &outcome) const
{
    auto *tabs = new TabPanel(tr("Parts of the import"));
    const QList<ImportNote> &notes = outcome.summary.notes;
    QWidget *warnings = makeNotes(notes);
    tabs->addPage(tr("Warnings"), warnings);
    tabs->setRemark(warnings, notes.isEmpty() ? QString() : groupedNumber(notes.size()));
    if (!outcome.audit || outcome.audit->calls().isEmpty())
        return tabs;

    auto *view = new AuditView;
    view->setAudit(outcome.audit);
    connect(view, &AuditView::requestWanted, this, &ImportPage::requestWanted);
    tabs->addPage(tr("Retries in the recording"), view);
    const QList<std::shared_ptr<const AuditedCall>> &calls = outcome.audit->calls();
    const auto repeated =
        std::ranges::find_if(calls, [](const auto &audited) { return audited->call.attemptCount > 1; });
    if (repeated != calls.end()) {
        view->pick((*repeated)->call.id);
        tabs->showPage(view);
    }
    return tabs;
}

} // namespace redial::ui
