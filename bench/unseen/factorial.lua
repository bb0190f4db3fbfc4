local base, limbs, used = 10000, {}, 1
for i = 1, 9000 do limbs[i] = 0 end
limbs[1] = 1
for factor = 2, 9000 do
  local carry, i = 0, 1
  while i <= used or carry > 0 do
    local product = limbs[i] * factor + carry
    limbs[i] = product % base
    carry = product // base
    i = i + 1
  end
  used = i - 1
end
local sum = 0
for i = 1, used do sum = sum + limbs[i] end
print(sum)
