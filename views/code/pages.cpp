#include "views/code/pages.h"

#include "views/code/bytecode_page.h"
#include "views/code/machine_code_page.h"

namespace jitlens::views {

Pages make_code_pages(Context& context) {
  const Recording& recording = context.recording();
  Pages pages;
  if (present::has_bytecode(recording)) pages.push_back(std::make_unique<BytecodePage>(context));
  if (recording.listings) pages.push_back(std::make_unique<MachineCodePage>(context));
  return pages;
}

}  // namespace jitlens::views
