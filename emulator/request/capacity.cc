#include "emulator/request/capacity.h"

#include <algorithm>

#include "storage/index.h"

namespace dynaloop::emulator {
namespace {

using storage::IndexKind;

constexpr size_t kReadUnitBytes = 4096;
constexpr size_t kWriteUnitBytes = 1024;

// Even reading or deleting nothing costs one unit.
double UnitsOf(size_t bytes, size_t unit) {
  const size_t units = std::max<size_t>((bytes + unit - 1) / unit, 1);
  return static_cast<double>(units);
}

double ReadFactor(Consistency consistency) {
  if (consistency == Consistency::kStrong) return 1;
  return consistency == Consistency::kEventual ? 0.5 : 2;
}

CapacityMeter::IndexCharge& ChargeOfIndex(CapacityMeter::Charge& charge,
                                          const storage::IndexLayout& index) {
  const auto found =
      std::ranges::find(charge.indexes, index.name, &CapacityMeter::IndexCharge::name);
  return found != charge.indexes.end()
             ? *found
             : charge.indexes.emplace_back(CapacityMeter::IndexCharge{index.name, index.kind});
}

void ChargePartition(CapacityMeter::Charge& charge, const storage::IndexLayout* index,
                     std::string_view key, Access access, double units) {
  const bool global = index != nullptr && index->kind == IndexKind::kGlobal;
  charge.partitions.push_back(
      {global ? index->name : "", storage::PartitionOf(key), access, units});
}

bool ProjectsAlike(const storage::IndexLayout& index, storage::Value before, storage::Value after) {
  if (index.projects_all) return before == after;
  return std::ranges::all_of(index.projected, [&](const std::string& name) {
    return before.Find(name) == after.Find(name);
  });
}

double EntryUnits(const storage::IndexLayout& index, const storage::Item& item) {
  return item.size() <= kWriteUnitBytes ? 1 : UnitsOf(ProjectedSize(index, item), kWriteUnitBytes);
}

// VectorWriteRequestBytes of a write; 0 if the index's entry stays as it is.
size_t VectorWriteBytes(const storage::IndexLayout& index, const storage::Item& before,
                        const storage::Item& after) {
  std::string key;
  const bool was_in = EncodeIndexKey(index, before, key);
  const bool is_in = EncodeIndexKey(index, after, key);
  if (was_in == is_in && (!is_in || Project(index, before).map() == Project(index, after).map()))
    return 0;
  return std::max(kMinVectorRequestBytes, ProjectedSize(index, is_in ? after : before));
}

}  // namespace

double WriteUnits(size_t bytes) { return UnitsOf(bytes, kWriteUnitBytes); }

void CapacityMeter::Request(const std::optional<std::string>& mode) {
  if (!mode || mode == "NONE") return;
  detail_ = mode == "INDEXES" ? Detail::kIndexes : Detail::kTotal;
  enabled_ = true;
}

void CapacityMeter::Read(const storage::Table& table, const storage::Index* index,
                         std::string_view key, size_t bytes, Consistency consistency) {
  const double units = UnitsOf(bytes, kReadUnitBytes) * ReadFactor(consistency);
  read_units_ += units;
  if (!enabled_) return;
  Charge& charge = ChargeFor(table.name);
  const storage::IndexLayout* layout = index != nullptr ? index->layout : nullptr;
  (layout != nullptr ? ChargeOfIndex(charge, *layout).units : charge.units).read += units;
  if (by_partition_ && !key.empty()) ChargePartition(charge, layout, key, Access::kRead, units);
}

void CapacityMeter::ScanRow(const storage::Table& table, const storage::Index* index,
                            std::string_view key, size_t bytes, Consistency consistency) {
  ChargePartition(ChargeFor(table.name), index != nullptr ? index->layout : nullptr, key,
                  Access::kRead,
                  static_cast<double>(bytes) / kReadUnitBytes * ReadFactor(consistency));
}

void CapacityMeter::Count(const storage::Table& table, const storage::Index* index, Rows rows) {
  if (!enabled_) return;
  Charge& charge = ChargeFor(table.name);
  Rows& sum = index != nullptr ? ChargeOfIndex(charge, *index->layout).rows : charge.rows;
  sum = {sum.read + rows.read, sum.returned + rows.returned, sum.scanned || rows.scanned};
}

void CapacityMeter::Get(const storage::Table& table, std::string_view key,
                        const storage::Item& item, Consistency consistency) {
  Read(table, nullptr, key, item.size(), consistency);
  if (item) Count(table, nullptr, {.read = 1, .returned = 1});
}

void CapacityMeter::Write(const storage::Table& table, std::string_view key,
                          const storage::Item& before, const storage::Item& after,
                          bool transactional) {
  WriteToTable(table.name, key,
               WriteUnits(std::max(before.size(), after.size())) * (transactional ? 2 : 1));
  for (const storage::IndexLayout& index : table.layout->indexes) {
    if (index.kind == IndexKind::kVector && enabled_) {
      const size_t bytes = VectorWriteBytes(index, before, after);
      if (bytes > 0) ChargeOfIndex(ChargeFor(table.name), index).units.vector_bytes += bytes;
    }
    if (!index.is_secondary()) continue;
    // An entry that moves is deleted and put; one that stays costs its larger image, or nothing if
    // it is the same.
    const auto [was_in, is_in, moves] = ChangeOfEntry(index.key, before.map(), after.map());
    if (moves && was_in) WriteToIndex(table, index, before, EntryUnits(index, before));
    if (moves && is_in) WriteToIndex(table, index, after, EntryUnits(index, after));
    if (!moves && is_in && !ProjectsAlike(index, before.map(), after.map())) {
      WriteToIndex(table, index, after,
                   std::max(EntryUnits(index, before), EntryUnits(index, after)));
    }
  }
}

void CapacityMeter::FailedWrite(std::string_view table, std::string_view key,
                                const storage::Item& item, bool transactional) {
  WriteToTable(table, key, WriteUnits(item.size()) * (transactional ? 2 : 1));
}

void CapacityMeter::Refund() {
  charges_.clear();
  read_units_ = write_units_ = 0;
}

void CapacityMeter::ReportAs(const storage::Table& table, std::string_view name_or_arn) {
  if (enabled_) ChargeFor(table.name).reported_as = name_or_arn;
}

std::optional<api::ConsumedCapacity> CapacityMeter::ReportOne() const {
  if (detail_ == Detail::kNone || charges_.empty()) return std::nullopt;
  return Report(charges_[0]);
}

std::optional<std::vector<api::ConsumedCapacity>> CapacityMeter::ReportAll() const {
  if (detail_ == Detail::kNone) return std::nullopt;
  std::vector<api::ConsumedCapacity> reports;
  for (const Charge& charge : charges_) {
    if (api::ConsumedCapacity report = Report(charge); report.capacity_units > 0)
      reports.push_back(std::move(report));
  }
  return reports;
}

CapacityMeter::Charge& CapacityMeter::ChargeFor(std::string_view table) {
  const auto found = std::ranges::find(charges_, table, &Charge::table);
  if (found != charges_.end()) return *found;
  return charges_.emplace_back(Charge{std::string(table), std::string(table)});
}

void CapacityMeter::WriteToTable(std::string_view table, std::string_view key, double units) {
  write_units_ += units;
  if (!enabled_) return;
  Charge& charge = ChargeFor(table);
  charge.units.write += units;
  if (by_partition_) ChargePartition(charge, nullptr, key, Access::kWrite, units);
}

void CapacityMeter::WriteToIndex(const storage::Table& table, const storage::IndexLayout& index,
                                 const storage::Item& item, double units) {
  write_units_ += units;
  if (!enabled_) return;
  Charge& charge = ChargeFor(table.name);
  ChargeOfIndex(charge, index).units.write += units;
  if (std::string key; by_partition_ && EncodeIndexKey(index, item, key))
    ChargePartition(charge, &index, key, Access::kWrite, units);
}

api::ConsumedCapacity CapacityMeter::Report(const Charge& charge) const {
  const auto describe = [&](Units units) {
    api::Capacity capacity{.capacity_units = units.read + units.write};
    if (split_ && units.read > 0) capacity.read_capacity_units = units.read;
    if (split_ && units.write > 0) capacity.write_capacity_units = units.write;
    return capacity;
  };
  api::ConsumedCapacity report{charge.reported_as};
  Units total = charge.units;
  for (const IndexCharge& index : charge.indexes) {
    total.read += index.units.read;
    total.write += index.units.write;
    if (detail_ != Detail::kIndexes) continue;
    if (index.kind == IndexKind::kVector) {
      if (!report.vector_indexes) report.vector_indexes.emplace();
      report.vector_indexes->emplace_back(
          index.name, api::VectorCapacity{.vector_write_request_bytes =
                                              static_cast<double>(index.units.vector_bytes)});
      continue;
    }
    auto& group = index.kind == IndexKind::kGlobal ? report.global_secondary_indexes
                                                   : report.local_secondary_indexes;
    if (!group) group.emplace();
    group->emplace_back(index.name, describe(index.units));
  }
  if (detail_ == Detail::kIndexes) report.table = describe(charge.units);
  const api::Capacity sum = describe(total);
  report.capacity_units = sum.capacity_units;
  report.read_capacity_units = sum.read_capacity_units;
  report.write_capacity_units = sum.write_capacity_units;
  return report;
}

}  // namespace dynaloop::emulator
