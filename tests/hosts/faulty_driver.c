/* A Vulkan driver that passes all to Mesa's software one, claims to be a graphics card, and has the fault that $FAULT
 * names: "device" gives no device, "small" has 4,096-pixel textures, and once the file $FAULT_NOW is there, "lost" loses
 * the device, "reset" loses it only once, and "full" has no memory left. It adds a line to $DEVICE_LOG for each device that it makes. */

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vulkan/vulkan.h>

static PFN_vkGetPhysicalDeviceProperties mesa_GetPhysicalDeviceProperties;
static PFN_vkCreateDevice mesa_CreateDevice;
static PFN_vkGetDeviceProcAddr mesa_GetDeviceProcAddr;
static PFN_vkQueueSubmit mesa_QueueSubmit;
static PFN_vkCreateBuffer mesa_CreateBuffer;

static int has(const char *fault) { return getenv("FAULT") && !strcmp(getenv("FAULT"), fault); }
static int has_now(const char *fault) { return has(fault) && !access(getenv("FAULT_NOW"), F_OK); }

static void GetPhysicalDeviceProperties(VkPhysicalDevice adapter, VkPhysicalDeviceProperties *it) {
    mesa_GetPhysicalDeviceProperties(adapter, it);
    it->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    strcpy(it->deviceName, "Faulty card");
    if (has("small")) {
        it->limits.maxImageDimension1D = it->limits.maxImageDimension2D = 4096;
    }
}

static VkResult CreateDevice(VkPhysicalDevice adapter, const VkDeviceCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkDevice *device) {
    FILE *log = fopen(getenv("DEVICE_LOG"), "a");
    fputs("device\n", log);
    fclose(log);
    return has("device") ? VK_ERROR_INITIALIZATION_FAILED : mesa_CreateDevice(adapter, info, allocator, device);
}

static VkResult QueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *work, VkFence fence) {
    int is_lost = has_now("lost") || (has_now("reset") && !unlink(getenv("FAULT_NOW")));
    return is_lost ? VK_ERROR_DEVICE_LOST : mesa_QueueSubmit(queue, count, work, fence);
}

static VkResult CreateBuffer(VkDevice device, const VkBufferCreateInfo *info, const VkAllocationCallbacks *allocator,
                             VkBuffer *buffer) {
    return has_now("full") ? VK_ERROR_OUT_OF_DEVICE_MEMORY : mesa_CreateBuffer(device, info, allocator, buffer);
}

#define STAND_IN(function)                          \
    if (found && !strcmp(name, "vk" #function)) {   \
        mesa_##function = (PFN_vk##function)found;  \
        return (PFN_vkVoidFunction)function;        \
    }

static PFN_vkVoidFunction GetDeviceProcAddr(VkDevice device, const char *name) {
    PFN_vkVoidFunction found = mesa_GetDeviceProcAddr(device, name);
    STAND_IN(QueueSubmit)
    STAND_IN(CreateBuffer)
    return found;
}

static void *of_mesa(const char *name) { return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name); }

VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    return ((VkResult(*)(uint32_t *))of_mesa("vk_icdNegotiateLoaderICDInterfaceVersion"))(version);
}

PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *name) {
    PFN_vkVoidFunction found = ((PFN_vkGetInstanceProcAddr)of_mesa("vk_icdGetInstanceProcAddr"))(instance, name);
    STAND_IN(GetPhysicalDeviceProperties)
    STAND_IN(CreateDevice)
    STAND_IN(GetDeviceProcAddr)
    return found;
}
