#include <filesystem>
#include <memory>

#include "tests/rig/embedded.h"
#include "tests/rig/scratch_folder.h"
#include "tests/runner/transport.h"

namespace dynaloop::runner {

Transport StartEmulator(bool over_http) {
  // Exports and imports have one bucket, called "bucket".
  const auto s3 = std::make_shared<rig::ScratchFolder>();
  std::filesystem::create_directory(s3->path() + "/bucket");
  const rig::Embedded emulator({dynaloop_option{"s3-dir", s3->path().c_str()}});
  const Transport send = over_http ? ConnectOverHttp(emulator.Listen()) : emulator;
  return [s3, emulator, send](const Request& request) { return send(request); };
}

}  // namespace dynaloop::runner
