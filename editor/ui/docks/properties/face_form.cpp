#include "editor/ui/docks/properties/face_form.h"

#include <QDoubleSpinBox>
#include <QFormLayout>

#include "editor/edits/brushes/face_alignment.h"

namespace limen::ui {
namespace {

double& numberIn(UvMapping& alignment, std::size_t field) {
  return *std::array{&alignment.scale.x, &alignment.scale.y, &alignment.offset.x, &alignment.offset.y,
                     &alignment.rotation}
              .at(field);
}

}  // namespace

FaceForm::FaceForm(Document& document, ToolState& toolState) : document_(document), toolState_(toolState) {
  auto* layout = new QFormLayout(this);
  for (const auto& [name, label] : {std::pair("textureWidth", tr("Texture width")),
                                    {"textureHeight", tr("Texture height")},
                                    {"textureRight", tr("Offset right")},
                                    {"textureUp", tr("Offset up")},
                                    {"textureRotation", tr("Rotation")}}) {
    const std::size_t index = fields_.size();
    const bool isAngle = index == 4;
    QDoubleSpinBox* field = fields_.emplace_back(new QDoubleSpinBox);
    field->setObjectName(name);
    field->setRange(-1e5, 1e5);
    field->setDecimals(3);
    field->setSingleStep(isAngle ? 15 : 0.125);
    field->setSuffix(isAngle ? "°" : " m");
    field->setKeyboardTracking(false);
    connect(field, &QDoubleSpinBox::valueChanged, this, [this, index](double value) { applyField(index, value); });
    layout->addRow(label, field);
  }
  connect(&document, &Document::changed, this, &FaceForm::showFaces);
  connect(&toolState, &ToolState::toolChanged, this, &FaceForm::showFaces);
  connect(&toolState, &ToolState::toolUsed, this, &FaceForm::showFaces);
  hide();
}

void FaceForm::showFaces() {
  const std::vector<FaceRef> faces = toolState_.selectedFaces();
  const bool hasFace = !faces.empty() && document_.level().objects.contains(faces.back().object);
  setVisible(hasFace);
  if (!hasFace) return;
  setTitle(faces.size() == 1 ? tr("Face") : tr("%1 faces").arg(faces.size()));
  UvMapping alignment = faceAlignmentOf(document_.level(), faces.back());
  for (std::size_t index = 0; index < fields_.size(); ++index) {
    const QSignalBlocker blocker(fields_[index]);
    fields_[index]->setValue(numberIn(alignment, index));
  }
}

void FaceForm::applyField(std::size_t field, double value) {
  const Edit edit = [=, faces = toolState_.selectedFaces()](Draft& draft) -> Result<> {
    for (const FaceRef& face : faces) {
      if (!draft.level.objects.contains(face.object)) continue;
      UvMapping alignment = faceAlignmentOf(draft.level, face);
      numberIn(alignment, field) = value;
      if (alignment.scale.x == 0 || alignment.scale.y == 0) return fail("A texture cannot be scaled to nothing.");
      setFaceAlignment(draft.level, face, alignment);
    }
    return {};
  };
  if (!document_.history().applyInBackground(tr("Align Texture"), edit)) showFaces();
}

}  // namespace limen::ui
