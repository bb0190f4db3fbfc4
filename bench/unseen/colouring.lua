local regions, touches, colours = 18, {}, {}
for i = 1, 324 do touches[i] = false end
local function fits(region, paint)
  for other = 1, region do
    if touches[region * regions + other] and colours[other] == paint then return false end
  end
  return true
end
local function ways(region)
  if region == regions then return 1 end
  local found = 0
  for paint = 1, 4 do
    if fits(region, paint) then
      colours[region + 1] = paint
      found = found + ways(region + 1)
    end
  end
  return found
end
for region = 1, regions - 1 do
  touches[region * regions + region] = true
  touches[region * regions + region // 2 + 1] = true
  if region % 3 == 0 then touches[region * regions + region // 3 + 1] = true end
end
print(ways(0))
