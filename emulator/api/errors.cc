#include "emulator/api/errors.h"

namespace dynaloop::api {

DYNALOOP_SHAPE(CancellationReason, Field<&S::item>("Item"), Field<&S::code>("Code"),
               Field<&S::message>("Message"));

DYNALOOP_SHAPE(ThrottlingReason, Field<&S::reason>("reason"), Field<&S::resource>("resource"));

}  // namespace dynaloop::api
