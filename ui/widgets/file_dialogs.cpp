#include "ui/widgets/file_dialogs.h"

#include <QFileDialog>

namespace redial::ui {
namespace {

QFileDialog *makeFileDialog(QWidget *parent, const QString &title, const PathReceiver &chosen)
{
    auto *dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setModal(true);
    dialog->setViewMode(QFileDialog::List);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    return dialog;
}

} // namespace

void chooseFileToOpen(QWidget *parent, const QString &title, const PathReceiver &chosen)
{
    QFileDialog *dialog = makeFileDialog(parent, title, chosen);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->show();
}

void chooseFolder(QWidget *parent, const QString &title, const PathReceiver &chosen)
{
    QFileDialog *dialog = makeFileDialog(parent, title, chosen);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->show();
}

void chooseFileToSave(QWidget *parent, const QString &title, const QString &suggestedName,
                      const PathReceiver &chosen)
{
    QFileDialog *dialog = makeFileDialog(parent, title, chosen);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(suggestedName).suffix());
    dialog->selectFile(suggestedName);
    dialog->show();
}

} // namespace redial::ui
