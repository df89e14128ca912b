# `make run` builds the firmware and runs it under QEMU.

ROOT := $(abspath ../..)
CARGO ?= cargo
CARGO_TARGET_DIR ?= $(ROOT)/target
TRIPLE := thumbv7em-none-eabihf
ARCHIVE := $(CARGO_TARGET_DIR)/$(TRIPLE)/freestanding/libhewn.a
OUT := $(CARGO_TARGET_DIR)/firmware
LIBRARY := $(OUT)/libhewn.a

CC := arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16
CFLAGS := -std=c99 -O2 -Wall -Wextra -Werror -pedantic -ffunction-sections -fdata-sections \
  -I$(ROOT)/include --specs=nano.specs
LDFLAGS := --specs=rdimon.specs -nostartfiles -T board.ld -Wl,--gc-sections,-z,noexecstack
QEMU := qemu-system-arm -M mps2-an386 -display none -monitor none -serial none \
  -semihosting-config enable=on,target=native

JOBS := transform bounds sort_and_fan filter fracture rays
CORE := hewn_points_transform+hewn_points_bounds+hewn_convex_sort+hewn_convex_fan
CORE_FLASH_LIMIT := 24576

.PHONY: run program always
.DELETE_ON_ERROR:
.SECONDARY:

run: $(OUT)/firmware.elf $(OUT)/$(CORE).flash
	@$(QEMU) -icount shift=0 -kernel $<
	@echo "transform, bounds, sort and fan together: $$(cat $(word 2,$^)) bytes of flash"
	@test $$(cat $(word 2,$^)) -le $(CORE_FLASH_LIMIT)

# Runs another program on the board: make program SOURCES=hello.c
program: $(LIBRARY)
	@$(CC) $(CFLAGS) $(FLAGS) $(LDFLAGS) board.c $(SOURCES) $(LIBRARY) -o $(OUT)/program.elf
	@$(QEMU) -kernel $(OUT)/program.elf

$(OUT)/firmware.elf: board.c main.c $(OUT)/jobs.o board.ld $(JOBS:%=$(OUT)/%.flash)
	$(CC) $(CFLAGS) $(LDFLAGS) board.c main.c $(OUT)/jobs.o $(LIBRARY) -o $@ \
	  $(foreach job,$(JOBS),-Wl,--defsym=$(job)_flash=$$(cat $(OUT)/$(job).flash))

# The flash of some functions is the size of an image that holds only them and all that they call.
$(OUT)/%.flash: $(OUT)/jobs.o board.ld $(LIBRARY)
	$(CC) $(CFLAGS) $(LDFLAGS) $< $(LIBRARY) -Wl,--defsym=hewn_fault=0 \
	  $(addprefix -u ,$(subst +, ,$*)) -o $(OUT)/$*.elf
	arm-none-eabi-size $(OUT)/$*.elf | awk 'NR == 2 { print $$1 + $$2 }' > $@

$(OUT)/jobs.o: jobs.c jobs.h $(LIBRARY)
	$(CC) $(CFLAGS) -c $< -o $@

# Sealing ties Hewn to its own arithmetic. libgcc's could replace it, and rounds some sums wrongly.
$(LIBRARY): $(ARCHIVE)
	mkdir -p $(OUT)
	cmake -DARCHIVE=$< -DSEALED=$@ -DHEADER=$(ROOT)/include/hewn.h -DLD=arm-none-eabi-ld \
	  -DOBJCOPY=arm-none-eabi-objcopy -DAR=arm-none-eabi-ar -P $(ROOT)/cmake/seal.cmake

# Only cargo knows whether a source has changed.
$(ARCHIVE): always
	cd $(ROOT) && $(CARGO) freestanding-lib --target $(TRIPLE) --locked
