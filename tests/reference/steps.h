// What a run is made of. Each step sends requests, checks the replies and changes the model alike.
// One that does not suit the database as it is does nothing.

#pragma once

#include <string>

#include "tests/reference/model.h"
#include "tests/reference/trial.h"

namespace dynaloop::reference {

// writes.cc
void WriteOne(Trial& trial, Database& database);
void WriteBatch(Trial& trial, Database& database);
// Hundreds of writes, none of which fails. For a while after a failure the emulator keeps copies of
// its data to explain it by, and those would hide a copy that is missing elsewhere.
void WriteUneventfully(Trial& trial, Database& database);
void WriteTransaction(Trial& trial, Database& database);
void RepeatTransaction(Trial& trial, Database& database);
void PlayWrite(Trial& trial, Database& database, const Write& write);

// reads.cc
void GetOne(Trial& trial, Database& database);
void GetMany(Trial& trial, Database& database);
void Query(Trial& trial, Database& database);
void Scan(Trial& trial, Database& database);
// Reads all that there is: every table and every index.
void Audit(Trial& trial, Database& database);

// lifecycle.cc
void ReplaceTable(Trial& trial, Database& database);
void CopyTableByBackup(Trial& trial, Database& database);
void CreateOrDeleteIndex(Trial& trial, Database& database);
void SwitchExpiry(Trial& trial, Database& database);
void AdvanceClock(Trial& trial, Database& database);
void Fork(Trial& trial, Database& database);
void DropFork(Trial& trial, Database& database);
void Reset(Trial& trial, Database& database);
void Restart(Trial& trial, Database& database);
// Opens the emulator, and gives `default` its tables.
void Start(Trial& trial);
// Audits everything, and then leaves only `default`, with no large table.
void ClearAway(Trial& trial);

}  // namespace dynaloop::reference
